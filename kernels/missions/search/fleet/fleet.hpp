#pragma once

// In each step the vehicles take turns, on one shared belief. Each chooses among the cells of its
// own sector, so no two chase one cell.

#include "kernels/missions/search/decide.hpp"
#include "kernels/missions/search/fleet/travel.hpp"
#include "kernels/missions/search/kernel.hpp"
#include "kernels/missions/search/look.hpp"
#include "kernels/missions/search/policies/all.hpp"

namespace sortie::search {

/// What became of a turn, in rising order of what it means for the round.
enum class Turn : std::uint8_t { kRested, kOutOfBudget, kActed };

template <SearchMission Mission>
SORTIE_INLINE void tell_policy(const Mission& mission, Box changed) {
  Policies::with(mission.params.policy.index,
                 [&](auto policy) SORTIE_LAMBDA { policy.notice(PolicyView(mission), changed); });
}

/// Looks at the cells of the queue in turn, each until another look no longer pays, for up to
/// `most_looks` in all.
template <SearchMission Mission>
SORTIE_TEAM_FN void work_on_queue(const Mission& mission, int most_looks) {
  ClassifyQueue& queue = mission.state.queue;
  std::int64_t& steps = mission.state.clock.steps;
  do {
    const ClassLooks looks = classify(mission, queue_of(mission)[queue.next], most_looks);
    queue.next += static_cast<int>(looks.ended);
    most_looks -= looks.count;
    steps += looks.count;
  } while (!queue.is_empty() && most_looks > 0);
  --steps;  // The round counts its own.
}

template <SearchMission Mission>
SORTIE_INLINE Turn take_turn(const Mission& mission) {
  constexpr std::int64_t kMostLooksAtOnce = 256;
  State& state = mission.state;
  const PolicyParams& policy = mission.params.policy;
  const std::int64_t steps_left = mission.params.vehicle.max_steps - state.clock.steps;
  if (!state.queue.is_empty()) {
    if (steps_left == 0) return Turn::kOutOfBudget;
    const bool is_alone = mission.params.vehicle.count == 1 && !mission.item.stepwise;
    work_on_queue(mission, is_alone ? static_cast<int>(min(steps_left, kMostLooksAtOnce)) : 1);
    return Turn::kActed;
  }

  // Once the search is done, the paper's law visits the cells that are still to be classified.
  const bool closing = state.uncertainty.done() && !policy.traits.flies_to_its_end;
  Action action = Action::stay(PolicyView(mission));
  if (state.clock.steps > 0 && policy.traits.is_steered && !closing) {
    const Order order = mission.world.template array<Order>(
        mission.params.world.layout.orders)[state.vehicle_index];
    action = Action::search(order.target, mission.params.vehicle.max_speed);
    action.activity = order.activity;
  } else if (state.clock.steps > 0) {
    Policies::with_own(closing ? Policies::kPapers : policy.index, state.policy_state,
                       [&](auto& own) SORTIE_LAMBDA { action = own.next(PolicyView(mission)); });
  }
  if (action.activity == Activity::kRest) return Turn::kRested;
  if (steps_left == 0) return Turn::kOutOfBudget;
  if (action.activity == Activity::kClassify) {
    const Place cell = action.target;
    classify(mission, {cell.cell(), state.vehicle.place.distance_squared(cell.x, cell.y), {}}, 1);
  } else {
    if (!travel(mission, action, FoundCurve::of(mission.item, Curve::kFoundByDistance)))
      return Turn::kOutOfBudget;
    sample_curves(mission, state.clock.steps);
    look(mission);
    decide(mission, /*queues=*/!policy.traits.chooses_its_task || state.uncertainty.done());
  }
  if (policy.traits.notices_looks) {
    const bool looked = action.activity == Activity::kSearch;
    tell_policy(mission,
                looked ? mission.box_of(mission.params.search_sensor.footprint, state.vehicle.place)
                       : mission.params.world.extent.around(action.target, 0));
  }
  return Turn::kActed;
}

/// Calls `visit()` with each vehicle's own state in place.
template <SearchMission Mission, class Visit>
SORTIE_INLINE void for_each_vehicle(const Mission& mission, const Visit& visit) {
  State& state = mission.state;
  VehicleState& own = state;
  const int vehicles = mission.params.vehicle.count;
  auto* waiting =
      mission.world.template array<VehicleState>(mission.params.world.layout.vehicle_states);
  for (int index = 0; index < vehicles; ++index) {
    if (vehicles > 1) {
      state.vehicle_index = index;
      own = waiting[index];
    }
    visit();
    if (vehicles > 1) mission.team.once([&]() SORTIE_LAMBDA { waiting[index] = own; });
  }
}

template <SearchMission Mission>
SORTIE_TEAM_FN void start(const Mission& mission) {
  State& state = mission.state;
  const Params& params = mission.params;
  state.started = true;
  lay_ground(mission);
  tell_policy(mission, params.world.extent.box());
  for_each_vehicle(mission, [&]() SORTIE_LAMBDA {
    static_cast<VehicleState&>(state) = {};
    Policies::with_own(params.policy.index, state.policy_state,
                       [](auto& own) SORTIE_LAMBDA { own = {}; });
    if (params.vehicle.start != kNoCell) {
      state.vehicle.jump_to(Place::on(params.vehicle.start));
    } else if (params.policy.traits.route != RouteKind::kNone) {
      state.vehicle.jump_to(PlannedRoute(PolicyView(mission)).corner(0));
    } else {
      state.vehicle.jump_to(Place::on(mission.random_cell(Purpose::kStart, 0)));
    }
  });
}

/// A round in which no vehicle acts takes no step.
template <SearchMission Mission>
SORTIE_INLINE Progress fly_round(const Mission& mission) {
  // A resting vehicle looks for work only this often, since each try scans its sector.
  constexpr int kStepsOfRest = 16;
  State& state = mission.state;
  const auto may_rest = [&]() SORTIE_LAMBDA {
    return state.busy && (state.clock.steps & (kStepsOfRest - 1)) != 0 &&
           !mission.params.policy.traits.is_steered;
  };
  Turn round = Turn::kRested;
  for_each_vehicle(mission, [&]() SORTIE_LAMBDA {
    const Turn turn = state.policy_state.resting && may_rest() ? Turn::kRested : take_turn(mission);
    state.policy_state.resting = turn == Turn::kRested;
    if (turn == Turn::kRested) state.vehicle.classified = kNoCell;
    round = turn > round ? turn : round;
  });
  if (round == Turn::kActed) {
    state.busy = true;
    ++state.clock.steps;
    return Progress::kFlying;
  }
  const bool was_resting = may_rest();
  state.busy = false;
  if (was_resting) return Progress::kFlying;
  return round == Turn::kRested ? Progress::kComplete : Progress::kOutOfBudget;
}

template <class Belief>
template <TileTeam Team>
SORTIE_TEAM_FN bool Kernel<Belief>::advance(const Team& team, const WorkItem& item,
                                            State& state) const {
  const Search<Team, Belief> mission(team, params, item, state);
  if (!state.started) start(mission);
  return fly_slice(
      mission, [&]() SORTIE_LAMBDA { return fly_round(mission); },
      [&](Progress end) SORTIE_LAMBDA { finish(mission, end); });
}

}  // namespace sortie::search
