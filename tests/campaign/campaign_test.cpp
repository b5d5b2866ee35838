#include "host/campaign/campaign.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <stdexcept>

#include "host/backend/cpu.hpp"
#include "tests/support/flying.hpp"

namespace sortie::testing {
namespace {

struct FullDisk final : RecordSink {
  [[nodiscard]] std::string format(std::uint64_t /*first*/,
                                   std::span<const double> /*rows*/) const override {
    return "";
  }
  void write(const std::string& /*text*/) override { throw std::runtime_error("the disk is full"); }
};

TEST(Campaign, EndsAtOnceOnAFailure) {
  const Plan plan = plan_of(study_of("cell", "{}", 1));
  FullDisk records;
  const Campaign endless{
      .seed = 1, .missions = {.first = 0, .count = kMostMissions}, .records = &records};
  EXPECT_THAT([&] { fly_campaign(endless, plan, cpu_workers(plan, instruction_set(""), 5)); },
              ::testing::ThrowsMessage<std::runtime_error>("the disk is full"));
}

TEST(Campaign, ReportsProgressUpToItsTotal) {
  const Plan plan = plan_of(study_of("cell", "{}", 1));
  std::vector<std::uint64_t> reports;
  const Campaign campaign{.seed = 1,
                          .missions = {.first = 9, .count = 100'001},
                          .progress = [&](std::uint64_t flown) { reports.push_back(flown); }};
  EXPECT_EQ(fly_campaign(campaign, plan, cpu_workers(plan, instruction_set(""), 3)).missions,
            100'001);
  EXPECT_TRUE(std::ranges::is_sorted(reports));
  EXPECT_EQ(reports.back(), 100'001);
}

}  // namespace
}  // namespace sortie::testing
