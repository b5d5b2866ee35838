#include "host/backend/allowance.hpp"

#include <gmock/gmock.h>

#include "tests/support/program.hpp"

namespace sortie::testing {
namespace {

/// A process with sixteen cores, on a machine whose /proc and /sys hold these files.
Allowance allowance_under(const std::map<std::string, std::string>& files) {
  const ScratchFolder root;
  for (const auto& [path, text] : files) {
    std::filesystem::create_directories((root.path() / path).parent_path());
    root.write(path, text);
  }
  Allowance allowance = Allowance::of_this_process(root.path());
  allowance.core_quotas.erase("");  // The tests themselves may run in a batch job.
  allowance.cores = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return Allowance::unpack(allowance.pack());
}

TEST(Allowance, IsTheTightestOfNestedControlGroups) {
  const Allowance job = allowance_under({{"proc/self/cgroup", "0::/job/step\n"},
                                         {"sys/fs/cgroup/job/cpu.max", "600000 100000\n"},
                                         {"sys/fs/cgroup/job/memory.max", "max\n"},
                                         {"sys/fs/cgroup/job/step/cpu.max", "max 100000\n"},
                                         {"sys/fs/cgroup/job/step/memory.max", "300000000\n"}});
  EXPECT_EQ(share_of(std::array{job}, 0).cores, 6);
  EXPECT_EQ(share_of(std::array{job}, 0).memory_bytes, 300'000'000);
  EXPECT_EQ(share_of(std::array{job, job, job}, 1).cores, 2);
  EXPECT_EQ(share_of(std::array{job, job, job}, 1).memory_bytes, 100'000'000);
}

TEST(Allowance, IsReadInAContainerWithTheOlderControlGroups) {
  // Its own group is mounted at the root, so the path in /proc leads nowhere.
  const Allowance container =
      allowance_under({{"proc/self/cgroup", "5:cpu,cpuacct:/docker/1\n3:memory:/docker/1\n"},
                       {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "20000\n"},
                       {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n"},
                       {"sys/fs/cgroup/memory/memory.limit_in_bytes", "1000000\n"}});
  EXPECT_EQ(share_of(std::array{container}, 0).cores, 1);
  EXPECT_EQ(share_of(std::array{container}, 0).memory_bytes, 1'000'000);
}

TEST(Allowance, IsSharedOnlyWithRanksThatHaveTheSameCoresAndGpus) {
  const auto rank = [](std::vector<int> cores, std::vector<std::string> gpus) {
    return Allowance{.cores = std::move(cores),
                     .core_quotas = {},
                     .memory_bytes = {{"machine", 900}},
                     .gpus = std::move(gpus)};
  };
  const std::array ranks{rank({0, 1, 2, 3}, {"a", "b"}), rank({4, 5, 6, 7}, {"c", "d"}),
                         rank({4, 5, 6, 7}, {"c", "d"})};
  EXPECT_THAT(share_of(ranks, 0), ::testing::FieldsAre(4, 300, 1, 0));
  EXPECT_THAT(share_of(ranks, 2), ::testing::FieldsAre(2, 300, 2, 1));
}

#ifndef __SANITIZE_ADDRESS__  // Which has memory of its own.
TEST(Memory, IsForecastWithinAQuarterAndCasesShareARaster) {
  const ScratchFolder folder;
  std::string raster;
  for (int cell = 1; cell <= 1000 * 1000; ++cell) raster += cell % 1000 == 0 ? "1\n" : "1,";
  folder.write("ones.csv", raster);
  const auto peak_of = [&](const std::string& design) {
    folder.write("study.json",
                 R"({"mission": "search", "missions": 4, "scenario": {"vehicle.max_steps": 100,
        "world.prior": {"file": "ones.csv", "row0": "south", "expected_objects": 9}}, )" +
                     design + "}");
    const std::string forecast = output_of(folder, "run study.json --threads 2 --dry-run");
    const std::string lead = "in about ";
    const double peak = run_program(folder, "run study.json --threads 2 --overwrite").peak_bytes;
    EXPECT_NEAR(1e6 * std::stod(forecast.substr(forecast.find(lead) + lead.size())) / peak, 1, 0.25)
        << design;
    return peak;
  };
  EXPECT_LT(peak_of(R"("sweep": {"decision.gamma": [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]})"),
            1.2 * peak_of(R"("seed": 1)"));
  peak_of(R"("sweep": {"world.prior.expected_objects": [1, 2, 3, 4, 5, 6, 7, 8]})");
}

TEST(Memory, ThatIsTooLittleForOneMissionIsRefused) {
  const ScratchFolder folder;
  const Finished finished =
      Process(folder,
              "sh -c 'ulimit -d 150000 && sortie run paper-search --backend cpu "
              "--set world.width=4096 --set world.height=4096'")
          .finish();
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.err, ::testing::HasSubstr("this job may use 146 MB"));
}
#endif

}  // namespace
}  // namespace sortie::testing
