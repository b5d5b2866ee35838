#include "host/campaign/campaign.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <atomic>
#include <latch>
#include <ranges>
#include <stdexcept>
#include <thread>

#include "tests/support/flying.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// A device that does `mischief` before each job.
class Unsteady final : public Worker {
 public:
  explicit Unsteady(std::function<void()> mischief, bool is_gpu = false,
                    std::uint64_t least_missions = 1)
      : mischief_(std::move(mischief)),
        traits_{.name = "an unsteady device",
                .is_gpu = is_gpu,
                .pace = 0.002,
                .least_missions = least_missions} {}

  [[nodiscard]] WorkerTraits traits(const Plan& /*plan*/) const override { return traits_; }
  JobResult fly(const Job& job) override {
    mischief_();
    return steady_.front()->fly(job);
  }

 private:
  std::function<void()> mischief_;
  WorkerTraits traits_;
  Workers steady_ = cpu_workers(1);
};

const Study& swept_study() {
  static const Study study = study_from(R"({"mission": "cell", "missions": 30000,
      "scenario": {"rule": "optimal"}, "sweep": {"cost": [0.1, 0.05, 0.01], "accuracy": [0.7, 0.9]},
      "stop": {"metric": "error", "relative_half_width": 0.05, "min_missions": 100}})");
  return study;
}

TEST(Campaign, GivesTheSameBytesOnSlowAndFailingDevices) {
  std::atomic<int> calls = 0;
  Workers workers;
  for (const int microseconds : {300, 3000}) {
    workers.push_back(std::make_unique<Unsteady>(
        [=] { std::this_thread::sleep_for(std::chrono::microseconds(microseconds)); }));
  }
  workers.push_back(std::make_unique<Unsteady>([&] {
    if (++calls == 3) throw std::runtime_error("it fell off the bus");
  }));
  expect_same(fly(swept_study(), std::move(workers)), fly(swept_study()));
  EXPECT_EQ(calls, 3);
}

TEST(Campaign, DropsWhatAWideDeviceFliesPastAStop) {
  int jobs = 0;
  Workers workers;
  workers.push_back(std::make_unique<Unsteady>([&] { ++jobs; }, /*is_gpu=*/true, 1'000'000));
  expect_same(fly(swept_study(), std::move(workers)), fly(swept_study()));
  EXPECT_LE(jobs, 2);  // Records limit a job to 2^17 rows.
}

TEST(Campaign, FillsAWideDeviceFromManyOfAShardsBlocks) {
  const Study study =
      study_from(R"({"mission": "cell", "missions": 20000, "sweep": {"cost": [0.1, 0.01]}})");
  const auto sums_on = [&](Workers workers) {
    PackedGroups groups;
    fly_campaign({.study = study, .shard = {.index = 3, .count = 16}},
                 executors_for(study, std::move(workers)), groups);
    std::vector<std::vector<Sums>> stages;
    for (const auto& [bytes, group] : std::views::zip(groups, form_groups(study.design()))) {
      for (const CaseSums& each : GroupSums::unpack(bytes, group).cases)
        stages.push_back(each.stages);
    }
    return stages;
  };
  int jobs = 0;
  Workers workers;
  workers.push_back(std::make_unique<Unsteady>([&] { ++jobs; }, /*is_gpu=*/true, 6000));
  EXPECT_TRUE(sums_on(std::move(workers)) == sums_on(cpu_workers(2)));
  EXPECT_EQ(jobs, 1);
}

TEST(Campaign, EndsWithoutWaitingForAGpuThatIsSlowerThanTheCpu) {
  /// It takes a job before the CPU can begin, and never ends it.
  struct Stuck final : Worker {
    std::latch has_a_job{1};

    [[nodiscard]] WorkerTraits traits(const Plan& /*plan*/) const override {
      return {.name = "a stuck GPU", .is_gpu = true, .least_missions = 20'000};
    }
    JobResult fly(const Job& job) override {
      has_a_job.count_down();
      for (;; std::this_thread::sleep_for(std::chrono::milliseconds(1))) job.abandon_if_told();
    }
  };
  auto stuck = std::make_unique<Stuck>();
  Workers workers;
  for (int thread = 0; thread < 2; ++thread)
    workers.push_back(std::make_unique<Unsteady>([&gpu = *stuck] { gpu.has_a_job.wait(); }));
  workers.push_back(std::move(stuck));
  expect_same(fly(swept_study(), std::move(workers)), fly(swept_study()));
}

TEST(Campaign, SavesItsWorkWhenTheLastDeviceFails) {
  int calls = 0;
  Workers workers;
  workers.push_back(std::make_unique<Unsteady>([&] {
    if (++calls == 4) throw std::runtime_error("it fell off the bus");
  }));
  const Study& study = swept_study();
  const Executors executors = executors_for(study, std::move(workers));
  PackedGroups groups;
  std::map<std::size_t, std::string> saved;
  const Campaign campaign{.study = study, .save = [&](const auto& changed) { saved = changed; }};
  EXPECT_THAT([&] { fly_campaign(campaign, executors, groups); },
              ThrowsMessage<std::runtime_error>(HasSubstr("the bus")));
  EXPECT_GT(GroupSums::unpack(saved.at(0), form_groups(study.design())[0]).frontier, 0);
}

TEST(Campaign, EndsAtOnceWhereRecordsCannotBeWritten) {
  const Study study = study_of("cell", "{}", kMostMissions);
  const Campaign endless{.study = study, .records = [](std::size_t, const std::string&) {
                           throw std::runtime_error("the disk is full");
                         }};
  PackedGroups groups;
  EXPECT_THAT([&] { fly_campaign(endless, executors_for(study, cpu_workers(5)), groups); },
              ThrowsMessage<std::runtime_error>("the disk is full"));
}

TEST(Campaign, ReportsProgressUntilItIsStopped) {
  const Study study = study_of("cell", "{}", kMostMissions);
  std::vector<std::uint64_t> reports;
  const Watchers watchers{.should_stop = [&] { return reports.size() >= 3 && reports.back() > 0; },
                          .progress =
                              [&](std::uint64_t flown, std::uint64_t left) {
                                EXPECT_EQ(flown + left, kMostMissions);
                                reports.push_back(flown);
                              }};
  PackedGroups groups;
  const RunStats stats = fly_campaign({.study = study, .watchers = watchers},
                                      executors_for(study, cpu_workers(3)), groups);
  EXPECT_FALSE(stats.finished);
  EXPECT_TRUE(std::ranges::is_sorted(reports));
  EXPECT_GE(stats.missions, reports.back());
}

TEST(Campaign, KeepsLittleMoreOfManyMissionsThanOfFew) {
  const auto bytes_kept = [](std::uint64_t missions) {
    const Study study = study_of("cell", "{}", missions);
    PackedGroups groups;
    fly_campaign({.study = study}, executors_for(study, cpu_workers(2)), groups);
    return groups.front().size();
  };
  EXPECT_LT(bytes_kept(10'000'000), 3 * bytes_kept(10'000));
}

TEST(Shards, ShareEveryMissionOnceAndEvenly) {
  constexpr std::uint64_t kMissions = 100'000;
  for (const std::uint64_t count : {2, 3, 7, 50}) {
    std::vector<int> owners(kMissions);
    for (Shard shard{.count = count}; shard.index < count; ++shard.index) {
      double own = 0;
      for (std::uint64_t mission = shard.next_own(0); mission < kMissions;
           mission = shard.next_own(mission + 1)) {
        ++owners[mission];
        ++own;
      }
      EXPECT_NEAR(own * static_cast<double>(count) / kMissions, 1, 1.0 / 16);
    }
    EXPECT_EQ(std::ranges::count(owners, 1), kMissions);
  }
}

}  // namespace
}  // namespace sortie::testing
