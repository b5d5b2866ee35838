#include "host/backend/launch_plan.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "host/backend/backend.hpp"
#include "tests/support/flying.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

constexpr GpuLimits card(int multiprocessors, std::size_t shared_kb, std::size_t reserved_kb,
                         std::size_t free_gb) {
  return {.multiprocessors = multiprocessors,
          .shared_per_multiprocessor = shared_kb << 10,
          .shared_per_block = (shared_kb - reserved_kb) << 10,
          .shared_reserved_per_block = reserved_kb << 10,
          .free_memory = free_gb << 30};
}

constexpr GpuLimits kSm75 = card(40, 64, 0, 4);
constexpr GpuLimits kSm86 = card(84, 100, 1, 24);
constexpr GpuLimits kSm90 = card(132, 228, 1, 78);

Plan square_world(int side, int range) {
  return study_of("search",
                  fmt::format(
                      R"({{"world": {{"width": {0}, "height": {0}}}, "search_sensor.range": {1}}})",
                      side, range),
                  1)
      .plan_for(0);
}

cuda::LaunchShape shape_of(const Plan& plan, const GpuLimits& limits,
                           std::uint64_t missions = kMostMissions) {
  return plan_launch(Job::of(plan, 1, {.count = missions}), limits).groups.at(0).shape;
}

void expect_within_limits(const Plan& plan, const GpuLimits& limits) {
  const Job job = Job::of(plan, 1, {.count = kMostMissions});
  const cuda::LaunchShape shape = shape_of(plan, limits);
  const std::size_t resident = (shape.blocks + limits.multiprocessors - 1) / limits.multiprocessors;
  EXPECT_GE(shape.blocks, 1);
  EXPECT_LE(shape.shared_bytes(), limits.shared_per_block);
  // A block that had to wait for another would double the length of a launch.
  EXPECT_LE(resident * (shape.shared_bytes() + limits.shared_reserved_per_block),
            limits.shared_per_multiprocessor);
  EXPECT_LE(resident, cuda::kBlocksPerMultiprocessor);
  EXPECT_LE(LaunchMemory::bytes_for(job, plan_launch(job, limits)), limits.free_memory / 5 * 4);
}

TEST(LaunchPlan, StaysWithinEveryCardsLimits) {
  for (const int side : {1, 20, 25, 33, 48, 64, 90, 137, 1000, 4096}) {
    for (const int range : {8, 30}) {
      const Plan plan = square_world(side, range);
      for (const GpuLimits& limits : {kSm75, kSm86, kSm90}) expect_within_limits(plan, limits);
    }
  }
}

TEST(LaunchPlan, GivesALargeKindItsOneShape) {
  const Plan plan = study_of("minefield", "{}", 1).plan_for(0);
  for (const GpuLimits& limits : {kSm75, kSm86, kSm90}) {
    expect_within_limits(plan, limits);
    const cuda::LaunchShape shape = shape_of(plan, limits);
    EXPECT_EQ(shape.memory, cuda::Memory::kGlobal);
  }
}

TEST(LaunchPlan, SuitsTheScenario) {
  using enum cuda::Memory;
  const auto memory = [](int side, const GpuLimits& limits) {
    return shape_of(square_world(side, 8), limits).memory;
  };
  EXPECT_EQ(memory(16, kSm75), kShared);
  EXPECT_EQ(memory(20, kSm86), kShared);
  EXPECT_EQ(memory(48, kSm90), kShared);
  EXPECT_EQ(memory(48, kSm86), kGlobal);
  EXPECT_EQ(memory(1000, kSm90), kGlobal);
  EXPECT_EQ(shape_of(square_world(20, 8), kSm90, 5).blocks, 2);
}

TEST(LaunchPlan, RefusesAWorldThatCannotFit) {
  EXPECT_THAT(complaint_of([] { shape_of(square_world(4096, 8), card(40, 64, 0, 1), 1); }),
              HasSubstr("use --backend cpu"));
}

TEST(Backend, NeverFallsBackInSilence) {
  const Study study = study_of("search", "{}", 100'000);
  const Plan plan = study.plan_for(0);
  const auto none = [] { return FoundGpus{.gpus = {}, .why_none = "no driver"}; };
  EXPECT_THAT(complaint_of([&] { choose_backend({.backend = "cuda", .gpus = none}, study, plan); }),
              HasSubstr("no driver"));
  EXPECT_EQ(choose_backend({.backend = "auto", .gpus = none}, study, plan).platform.reason,
            "no driver");
}

}  // namespace
}  // namespace sortie::testing
