#include "host/search/trace.hpp"

#include <vector>

#include "host/mission/lone_flight.hpp"

namespace sortie::search {
namespace {

constexpr std::size_t kMostTracedSteps = 20'000;
constexpr std::size_t kMostTracedObjects = 100'000;

using Watched = Mission<WatchedTeam>;

double probability_of(LogOdds belief) { return 1 / (1 + math::exp(-belief / kUnitsPerNat)); }

/// `classified` is the cell that the step looked at, if it was a classification step.
Json describe_step(const Watched& mission, CellId classified) {
  const State& state = mission.state;
  const Ledger& ledger = mission.world.ledger();
  Json step{{"step", state.clock.steps},
            {"task", classified == kNoCell ? "search" : "classify"},
            {"x", state.vehicle.x},
            {"y", state.vehicle.y},
            {"uncertainty", state.uncertainty.entropy.value() *
                                mission.params.curves.uncertainty_per_entropy_unit},
            {"standing_misses", ledger.misses},
            {"standing_false_alarms", ledger.false_alarms}};
  if (classified != kNoCell) {
    step["cell"] = {x_of(classified), y_of(classified)};
    step["p_f"] = probability_of(*mission.world.classes(x_of(classified), y_of(classified)) &
                                 class_word::kBelief);
  }
  return step;
}

Json describe_objects(const Watched& mission) {
  const World<WatchedTeam>& world = mission.world;
  const Extent extent = mission.params.world.extent;
  Json objects = Json::array();
  for (int y = 0; y < extent.height; ++y) {
    world.touch({.left = 0, .bottom = y, .right = extent.width, .top = y + 1}, tile::kStarted);
    for (int x = 0; x < extent.width; ++x) {
      if (!mark::has_object(*world.marks(x, y))) continue;
      if (objects.size() == kMostTracedObjects) return objects;
      objects.push_back({{"x", x},
                         {"y", y},
                         {"class", (*world.classes(x, y) & class_word::kIsF) != 0 ? "F" : "G"},
                         {"p_present", probability_of(*world.belief(x, y))},
                         {"p_f", probability_of(*world.classes(x, y) & class_word::kBelief)}});
    }
  }
  return objects;
}

}  // namespace

Json trace(const Plan& plan, std::uint64_t seed, std::uint64_t number) {
  const auto& kernel = std::get<Kernel>(plan.kernel);
  LoneFlight lone(plan, seed, number);
  const Flight flight = lone.flight(kernel);
  const WatchedTeam team;
  State state;
  const Watched mission{team, kernel.params, flight, World(team, kernel.params.world, flight),
                        state};
  start(mission);

  std::vector<Json> steps;
  std::int64_t every = 1;
  for (Progress progress = Progress::kFlying; progress == Progress::kFlying;) {
    const std::int64_t before = state.clock.steps;
    const bool classifying = state.queue.next < state.queue.size;
    const CellId cell =
        classifying ? static_cast<CellId>(mission.world.queue()[state.queue.next]) : kNoCell;
    progress = proceed(mission, 1);
    if (state.clock.steps == before || state.clock.steps % every != 0) continue;
    steps.push_back(describe_step(mission, cell));
    if (steps.size() > kMostTracedSteps) {
      every *= 2;
      std::erase_if(
          steps, [&](const Json& step) { return step["step"].get<std::int64_t>() % every != 0; });
    }
  }
  return {{"every", every}, {"steps", steps}, {"objects", describe_objects(mission)}};
}

}  // namespace sortie::search
