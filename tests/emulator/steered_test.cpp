#include "host/missions/search/steered.hpp"

#include <gtest/gtest.h>

#include <span>

#include "tests/emulator/emulated_gpu.hpp"
#include "tests/support/flying.hpp"

namespace sortie::testing {
namespace {

/// All that a learner sees, over enough steps for each mission to give way to another.
std::vector<double> steered_sights(const Plan& plan, std::shared_ptr<Gpu> gpu) {
  constexpr std::uint32_t kMissions = 5;
  constexpr std::size_t kVehicles = 2;
  search::SteeredMissions missions(plan, {},
                                   {.missions = kMissions,
                                    .gpu = std::move(gpu),
                                    .restarts = true,
                                    .rewards = {.information = 1, .found = 2}});
  const search::SteeredArrays& arrays = missions.batch().arrays;
  std::vector<double> sights;
  missions.begin(PhiloxKey(3), 0);
  for (int step = 0; step < 14; ++step) {
    for (std::size_t place = 0; place < kMissions * kVehicles; ++place) {
      arrays.targets[2 * place] = 1.5 * step;
      arrays.targets[2 * place + 1] = static_cast<double>(place);
      arrays.classify[place] = step % 3 == 2;
    }
    missions.step();
    for (const float* map : {arrays.belief, arrays.class_belief})
      sights.append_range(std::span(map, std::size_t{kMissions} * missions.batch().map_cells));
    sights.append_range(std::span(arrays.positions, 2 * kVehicles * kMissions));
    sights.append_range(std::span(arrays.reward, kMissions));
    sights.append_range(std::span(arrays.mission, kMissions));
  }
  EXPECT_EQ(arrays.mission[0], kMissions);
  return sights;
}

TEST(SteeredSearches, ShowTheSameOnAWarpAsOnTheCpu) {
  const Plan plan = study_from(R"({"mission": "search", "planners": {"own": {"classifies": true}},
      "scenario": {"world": {"width": 13, "height": 10}, "vehicle": {"count": 2, "max_steps": 9}, "policy.name": "own"}})")
                        .plan_for(0);
  EXPECT_EQ(steered_sights(plan, std::make_shared<EmulatedGpu>()), steered_sights(plan, nullptr));
}

}  // namespace
}  // namespace sortie::testing
