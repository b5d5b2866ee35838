// However a campaign is cut up, its files are those of one unbroken run.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>
#include <random>
#include <thread>

#include "host/base/json.hpp"
#include "host/results/folder.hpp"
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
  // With free looks no miss stands, so these cases never stop, however fast the machine is.
  Json study = Json::parse(folder.read("study.json"));
  study["variants"]["free"] = {{"decision.gamma", 0}};
  folder.write("study.json", study.dump());
  std::mt19937 random(1);
  const auto is_saved = [&] {
    return !read_results(folder.path() / "killed").groups.front().empty();
  };
  int kills = 0;
  int kills_after_a_save = 0;
  // A run that ends before its kill does not count, and the next one is given more to fly.
  std::string options = "--missions 30000";
  for (int missions = 30'000; kills < 20;) {
    options = fmt::format("--missions {}", missions);
    Process process(folder, "sortie run study.json --records --out killed --threads 3 " + options);
    process.await_message("Flying");
    std::this_thread::sleep_for(std::chrono::milliseconds(random() % 450));
    process.send(SIGKILL);
    const int status = process.finish().status;
    ASSERT_LE(status, 0);
    ASSERT_LT(missions, 10'000'000) << "only " << kills << " kills met a run that was still going";
    if (status == 0) missions *= 2;
    kills += static_cast<int>(status == -1);
    kills_after_a_save += static_cast<int>(status == -1 && is_saved());
  }
  EXPECT_GE(kills_after_a_save, 10);
  run("--out killed " + options);
  expect_unbroken("killed", options);
  for (const auto& entry : std::filesystem::directory_iterator(folder.path() / "killed"))
    EXPECT_THAT(entry.path().filename().string(), ::testing::Not(HasSubstr("sortie")));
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
  for (const auto& [signal, status] : {std::pair{SIGINT, 130},
                                       {SIGTERM, 143},
                                       {SIGHUP, 129},
                                       {SIGUSR1, 138},
                                       {SIGUSR2, 140},
                                       {SIGXCPU, 152}}) {
    Process process(folder, "env --default-signal sortie run paper-cell --missions 1e12 --out out");
    process.await_message("Flying");
    process.send(signal);
    EXPECT_EQ(process.finish().status, status);
    EXPECT_EQ(first_case("out")["stop_reason"], "interrupted");
    EXPECT_GT(first_case("out")["missions"], saved);
    saved = first_case("out")["missions"];
  }
}

// A mission of this study takes many hours, so the test ends only if it is given up in the air.
constexpr std::string_view kEndlessMission =
    R"({"mission": "search", "missions": 4, "scenario": {"world.width": 500,
    "world.height": 500, "search_sensor": {"range": 2, "peak_accuracy": 0.5001}, "vehicle.max_steps": 1e12}})";

TEST_F(CutUp, InTheMiddleOfALongMission) {
  folder.write("long.json", kEndlessMission);
  EXPECT_THAT(output_of(folder, "run long.json --dry-run"), HasSubstr("too long to time"));
  EXPECT_THAT(output_of(folder, "run long.json --max-seconds 0.05 --out out"),
              HasSubstr("No mission ended"));
  Process process(folder, "sortie run long.json --out out");
  process.await_message("Flying");
  process.send(SIGTERM);
  EXPECT_EQ(process.finish().status, 143);
}

TEST_F(CutUp, IntoMoreShardsThanFilesMayBeOpen) {
  std::string shards;
  for (int shard = 0; shard < 24; ++shard) {
    output_of(
        folder,
        fmt::format("run paper-cell --missions 200000 --records --shard {0}/24 --out {0}", shard));
    shards += fmt::format("{} ", shard);
  }
  ASSERT_EQ(Process(folder, "sh -c 'ulimit -n 16 && sortie merge " + shards + "--out merged'")
                .finish()
                .status,
            0);
  output_of(folder, "run paper-cell --missions 200000 --records --out whole");
  EXPECT_TRUE(folder.read("merged/missions.csv") == folder.read("whole/missions.csv"));
}

TEST_F(CutUp, AMergeThatFailsReplacesNothing) {
  for (const int shard : {0, 1}) run(fmt::format("--missions 50 --shard {0}/2 --out {0}", shard));
  output_of(folder, "merge 0 1 --out merged");
  const std::string records = folder.read("merged/missions.csv");
  EXPECT_EQ(
      Process(folder,
              "sh -c \"trap '' XFSZ; ulimit -f 500; sortie merge 0 1 --out merged --overwrite\"")
          .finish()
          .status,
      1);
  EXPECT_EQ(folder.read("merged/missions.csv"), records);
  std::filesystem::remove(folder.path() / "1/missions.csv");
  expect_refusal(folder, "merge 0 1 --out merged --overwrite", "1/missions.csv");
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

TEST_F(CutUp, RanksGiveUpTheirLongMissions) {
  folder.write("long.json", kEndlessMission);
  EXPECT_EQ(
      Process(folder, SORTIE_MPIRUN " -n 2 sortie run long.json --max-seconds 0.5").finish().status,
      0);
}

/// As a task of a launcher, which knows its own number as $RANK.
std::string as_two_tasks(const std::string& arguments) {
  return SORTIE_MPIRUN " -n 2 sh -c 'RANK=${PMI_RANK:-$OMPI_COMM_WORLD_RANK}; sortie " + arguments +
         "'";
}

TEST_F(CutUp, IntoShardsUnderALauncher) {
  ASSERT_EQ(Process(folder, as_two_tasks("run study.json --records --shard $RANK/2 --out $RANK"))
                .finish()
                .status,
            0);
  output_of(folder, "merge 0 1 --out merged");
  expect_unbroken("merged");
}

TEST_F(CutUp, RanksThatAreToldDifferentThingsAreRefused) {
  const Finished finished = Process(folder, as_two_tasks("run study.json --seed $RANK")).finish();
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.err, HasSubstr(R"(its --seed is "1", and that of rank 0 is "0")"));
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "results"));
}

TEST_F(CutUp, TasksThatMpiCannotJoinDoNotRunCopies) {
  for (const std::string variable : {"SLURM_STEP_NUM_TASKS=3", "PMIX_RANK=2"}) {
    const Finished finished =
        Process(folder, "env " + variable + " sortie run study.json").finish();
    EXPECT_NE(finished.status, 0);
    EXPECT_THAT(finished.err, HasSubstr(variable.substr(0, variable.find('='))));
  }
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "results"));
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
