// However a campaign is cut up, its files are those of one unbroken run.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>
#include <random>
#include <thread>

#include "host/json.hpp"
#include "tests/support/program.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

class CutUp : public ::testing::Test {
 protected:
  /// Its cases stop at several counts, and some reach the cap.
  void SetUp() override {
    folder.write("study.json", R"({"mission": "search", "missions": 5000,
        "scenario": {"world.width": 12, "world.height": 12, "vehicle.max_steps": 400},
        "variants": {"narrow": {}, "wide": {"decision.gate": 0.7}},
        "sweep": {"search_sensor.peak_accuracy": [0.8, 0.9, 1]},
        "stop": {"metric": "peak_misses", "relative_half_width": 0.03, "min_missions": 100}})");
  }

  void run(const std::string& options) { output_of(folder, "run study.json --records " + options); }

  void expect_unbroken(const std::string& out, const std::string& options = "") {
    run("--out unbroken " + options);
    for (const std::string file : {"/summary.json", "/summary.csv", "/curves.csv", "/missions.csv"})
      EXPECT_TRUE(folder.read(out + file) == folder.read("unbroken" + file)) << file;
    EXPECT_THAT(folder.read(out + "/summary.json"), HasSubstr("\"precision\""));
    EXPECT_FALSE(std::filesystem::exists(folder.path() / out / "missions.spool"));
  }

  void expect_refused(const std::string& arguments, const std::string& cause) {
    const Finished finished = run_program(folder, arguments);
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, HasSubstr(cause));
  }

  Json first_case(const std::string& out) {
    return Json::parse(folder.read(out + "/summary.json"))["cases"][0];
  }

  ScratchFolder folder;
};

TEST_F(CutUp, ByTwentyKills) {
  std::mt19937 random(1);
  for (int kill = 0; kill < 20; ++kill) {
    const Process process(
        folder, "sortie run study.json --records --missions 30000 --out killed --threads 3");
    std::this_thread::sleep_for(std::chrono::milliseconds(random() % 450));
  }
  run("--missions 30000 --out killed");
  expect_unbroken("killed", "--missions 30000");
}

TEST_F(CutUp, ByExtending) {
  for (const int missions : {1, 100, 777, 1600, 5000})
    run(fmt::format("--out extended --missions {}", missions));
  expect_unbroken("extended");
}

TEST_F(CutUp, IntoShards) {
  run("--shard 0/3 --out a --missions 300");
  run("--shard 1/3 --out b");
  run("--shard 2/3 --out c");
  expect_refused("merge a b c --out merged", "extend the smaller");
  run("--shard 0/3 --out a");
  expect_refused("merge a c --out merged", "gap: no folder holds shard 1/3");
  expect_refused("merge a b c b --out merged", "overlaps b, since both are shard 1/3");
  expect_refused("merge a b c --out b", "one of the shards");
  run("--shard 1/3 --out other --seed 2");
  expect_refused("merge a other c --out merged", "seed is 2, not 1");
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "merged"));

  output_of(folder, "merge c a b --out merged");
  expect_unbroken("merged");
  run("--out merged --missions 7000");
  expect_unbroken("merged", "--missions 7000");
}

TEST_F(CutUp, AnUnfinishedShardIsAGap) {
  for (const int shard : {0, 1})
    output_of(
        folder,
        fmt::format("run paper-cell --missions 1e12 --max-seconds 0.1 --shard {0}/2 --out {0}",
                    shard));
  expect_refused("merge 0 1 --out merged", "shard 0/2 is not finished");
}

TEST_F(CutUp, ByATimeLimit) {
  run("--out limited --max-seconds 0.01 --threads 1");
  EXPECT_THAT(folder.read("limited/summary.json"), HasSubstr("\"interrupted\""));
  run("--out limited");
  expect_unbroken("limited");
}

TEST_F(CutUp, BySignals) {
  std::uint64_t saved = 0;
  for (const auto& [signal, status] : {std::pair{SIGINT, 130}, {SIGTERM, 143}}) {
    Process process(folder, "sortie run paper-cell --missions 1e12 --out out");
    process.await_message("Flying");
    process.send(signal);
    EXPECT_EQ(process.finish().status, status);
    EXPECT_EQ(first_case("out")["stop_reason"], "interrupted");
    EXPECT_GT(first_case("out")["missions"], saved);
    saved = first_case("out")["missions"];
  }
}

TEST_F(CutUp, ALockDiesWithItsProcess) {
  const std::string arguments = "run paper-cell --missions 1e12 --out out";
  {
    const Process process(folder, "sortie " + arguments);
    process.await_message("Flying");
    expect_refused(arguments + " --overwrite", "another run is writing there");
  }
  output_of(folder, arguments + " --max-seconds 0.01");
}

TEST_F(CutUp, ABuildWithoutMpiDoesNotRunCopies) {
  std::filesystem::copy(SORTIE_BINARY_DIR "/sortie", folder.path());  // Without its MPI module.
  const Finished finished = Process(folder, "env PMI_SIZE=2 ./sortie run study.json").finish();
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("this build has no MPI"));
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "results"));
}

#ifdef SORTIE_MPIRUN
TEST_F(CutUp, OverRanks) {
  const Finished finished =
      Process(folder, SORTIE_MPIRUN " -n 3 sortie run study.json --records --out ranks").finish();
  ASSERT_EQ(finished.status, 0) << finished.err;
  EXPECT_EQ(Json::parse(folder.read("ranks/run.json"))["ranks"], 3);
  EXPECT_EQ(finished.out.find("Results are in"), finished.out.rfind("Results are in"));
  expect_unbroken("ranks");
}

TEST_F(CutUp, BadInputEndsEveryRank) {
  const Finished finished =
      Process(folder, SORTIE_MPIRUN " -n 3 sortie run study.json --set x=1").finish();
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.err, HasSubstr("x is not a known key"));
}
#endif

}  // namespace
}  // namespace sortie::testing
