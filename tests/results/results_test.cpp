#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "host/campaign/run_study.hpp"
#include "host/results/csv.hpp"
#include "host/results/folder.hpp"
#include "tests/support/flying.hpp"
#include "tests/support/scratch_folder.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

TEST(Csv, KeepsTextAsTextAndNumbersExact) {
  Csv csv;
  csv.row("=1+1", " @x", "a,\"b\"", "plain-name", 100000.0, 0.1, -2.5e-18, kAbsent,
          std::optional<double>());
  EXPECT_EQ(csv.take(), "'=1+1,' @x,\"a,\"\"b\"\"\",plain-name,100000,0.1,-2.5e-18,,\n");
}

TEST(DefaultFolder, StaysInsideResults) {
  EXPECT_EQ(default_folder("paper-search"), "results/paper-search");
  EXPECT_EQ(default_folder("../../etc"), "results/-.-..-etc");
  EXPECT_EQ(default_folder("/a b"), "results/-a-b");
}

class UsedFolder : public ::testing::Test {
 protected:
  RunResult run(std::string_view scenario, std::uint64_t missions, RunOptions options = {}) {
    const Study study = study_of("cell", scenario, missions);
    options.folder = folder.path();
    return run_study(study, local_pool(study, {.backend = "cpu"}), options);
  }

  void expect_refused(std::string_view scenario, std::uint64_t missions, const std::string& cause,
                      const RunOptions& options = {}) {
    const auto contents = [&] {
      return folder.read("summary.json") + folder.read("checkpoint.bin");
    };
    const std::string before = contents();
    EXPECT_THAT(complaint_of([&] { run(scenario, missions, options); }), HasSubstr(cause));
    EXPECT_EQ(contents(), before);
  }

  ScratchFolder folder;
};

TEST_F(UsedFolder, TheSameStudyIsNotFlownAgain) {
  run("{}", 500);
  const std::string first = folder.read("summary.json");
  EXPECT_TRUE(run(R"({"cost": 0.05})", 500).run.is_null());
  EXPECT_EQ(folder.read("summary.json"), first);
}

TEST_F(UsedFolder, MoreMissionsExtendItAndItsRecords) {
  run("{}", 500, {.records = true});
  run("{}", 700);
  EXPECT_EQ(Json::parse(folder.read("summary.json"))["cases"][0]["missions"], 700);
  EXPECT_EQ(std::ranges::count(folder.read("missions.csv"), '\n'), 701);
}

TEST_F(UsedFolder, NothingIsLostWithoutOverwrite) {
  run("{}", 500);
  expect_refused(R"({"cost": 0.1})", 500, "cost is 0.05, not 0.1");
  expect_refused("{}", 499, "missions is 500");
  expect_refused("{}", 500, "without --records", {.records = true});
  expect_refused("{}", 500, "--shard 0/1, not 1/2", {.shard = {.index = 1, .count = 2}});
}

TEST_F(UsedFolder, ADamagedCheckpointIsRefused) {
  run("{}", 500);
  const std::string whole = folder.read("checkpoint.bin");
  for (std::size_t size = 0; size < whole.size(); size += 7) {
    folder.write("checkpoint.bin", whole.substr(0, size));
    expect_refused("{}", 600, "checkpoint.bin is damaged");
  }
  for (std::size_t place = whole.find('\n'); place < whole.size(); place += 7) {
    std::string flipped = whole;
    flipped[place] ^= 4;
    folder.write("checkpoint.bin", flipped);
    expect_refused("{}", 600, "checkpoint.bin is damaged");
  }
  folder.write("checkpoint.bin", std::string(whole).replace(whole.find("0001"), 4, "0002"));
  expect_refused("{}", 600, "has format 2");
}

TEST_F(UsedFolder, AnAppendThatWasCutOffIsIgnored) {
  run("{}", 500);
  folder.write("checkpoint.bin", folder.read("checkpoint.bin") + "half an entr");
  EXPECT_EQ(run("{}", 600).run["missions"], 100);
}

TEST_F(UsedFolder, LostFilesAreWrittenAgainFromTheCheckpoint) {
  run("{}", 500);
  const std::string summary = folder.read("summary.json");
  folder.write("summary.json", "{");
  EXPECT_TRUE(run("{}", 500).run.is_null());
  EXPECT_EQ(folder.read("summary.json"), summary);
}

TEST_F(UsedFolder, LostRecordsAreNamedBeforeAnythingIsFlown) {
  run("{}", 500, {.records = true});
  const std::string records = folder.read("missions.csv");
  folder.write("missions.csv", records.substr(0, records.find("0,400,")));
  expect_refused("{}", 900, "400 of their 500 rows");
}

TEST_F(UsedFolder, SomeoneElsesFilesAreKept) {
  folder.write("curves.csv", "mine");
  EXPECT_THAT(complaint_of([&] { run("{}", 5); }), HasSubstr("curves.csv"));
  EXPECT_EQ(folder.read("curves.csv"), "mine");
}

TEST_F(UsedFolder, OverwriteLeavesNothingStale) {
  folder.write("notes.txt", "mine");
  run("{}", 500, {.records = true});
  run(R"({"cost": 0.1})", 5, {.overwrite = true});
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "missions.csv"));
  EXPECT_EQ(folder.read("notes.txt"), "mine");
}

/// While it lives, no file can grow past so many bytes.
class FullDisk {
 public:
  explicit FullDisk(rlim_t bytes) {
    std::signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit lowered{.rlim_cur = bytes, .rlim_max = before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &lowered);
  }
  FullDisk(const FullDisk&) = delete;
  FullDisk& operator=(const FullDisk&) = delete;
  ~FullDisk() { setrlimit(RLIMIT_FSIZE, &before_); }

 private:
  rlimit before_{};
};

TEST_F(UsedFolder, AFullDiskSparesEarlierResults) {
  run("{}", 500);
  const std::string before = folder.read("summary.json");
  const auto run_with_no_room_for_the_report = [&] {
    const FullDisk full(1 << 20);
    run("{}", 600);
  };
  EXPECT_THAT(run_with_no_room_for_the_report, ::testing::ThrowsMessage<std::system_error>(
                                                   HasSubstr("report.html: File too large")));
  EXPECT_EQ(folder.read("summary.json"), before);
  EXPECT_TRUE(run("{}", 600).run.is_null());  // What was flown was saved.
}

TEST_F(UsedFolder, AFullDiskSparesTheCheckpoint) {
  run("{}", 500);
  const auto run_with_no_room = [&] {
    const FullDisk full(100);
    run("{}", 600);
  };
  EXPECT_THROW(run_with_no_room(), std::system_error);
  EXPECT_EQ(run("{}", 600).run["missions"], 100);
}

TEST_F(UsedFolder, IsLockedThroughARegularFile) {
  const ResultsFolder held(folder.path());
  const int file = open((folder.path() / ".sortie.lock").c_str(), O_RDWR);
  EXPECT_NE(flock(file, LOCK_EX | LOCK_NB), 0);
  EXPECT_EQ(errno, EWOULDBLOCK);
  close(file);
}

TEST_F(UsedFolder, KeepsASoundCheckpointEvenWithoutLocks) {
  const Checkpoint empty{.identity = Identity::of(study_of("cell", "{}", 500)), .groups = {""}};
  CheckpointWriter first(folder.path() / kCheckpointFile, empty);
  CheckpointWriter second(folder.path() / kCheckpointFile, empty);
  second.append({{0, "the second's"}});
  EXPECT_THROW(first.append({{0, "the first's"}}), std::runtime_error);
  EXPECT_EQ(read_results(folder.path()).groups.front(), "the second's");
}

TEST_F(UsedFolder, TakesOneRunAtATime) {
  const ResultsFolder other_run(folder.path());
  EXPECT_THAT(complaint_of([&] { run("{}", 5); }), HasSubstr("another run"));
}

}  // namespace
}  // namespace sortie::testing
