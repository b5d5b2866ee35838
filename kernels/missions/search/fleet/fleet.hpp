#pragma once

// In each step the vehicles take turns, on one shared belief. Each chooses among the cells of its
// own sector, so no two chase one cell.

#include <algorithm>

#include "kernels/missions/search/fleet/travel.hpp"
#include "kernels/missions/search/general/ground.hpp"
#include "kernels/missions/search/general/kernel.hpp"
#include "kernels/missions/search/policies/all.hpp"

namespace sortie::search {

/// What became of a turn, in rising order of what it means for the round.
enum class Turn : std::uint8_t { kRested, kOutOfBudget, kActed };

/// Once the search is done, the paper's law visits the cells that are still to be classified.
template <LaneTeam Team>
SORTIE_OUTLINED Action next_action(const GeneralSearch<Team>& mission, bool closing) {
  if (mission.state.clock.steps == 0) return Action::stay(PolicyView(mission));
  Action action;
  Policies::with_own(
      closing ? Policies::kPapers : mission.general.policy.index, mission.policy_state,
      [&](auto& policy) SORTIE_LAMBDA { action = policy.next(PolicyView(mission)); });
  return action;
}

template <LaneTeam Team>
SORTIE_OUTLINED void tell_policy(const GeneralSearch<Team>& mission, Box changed) {
  Policies::with(mission.general.policy.index,
                 [&](auto policy) SORTIE_LAMBDA { policy.notice(PolicyView(mission), changed); });
}

template <LaneTeam Team>
SORTIE_OUTLINED Turn take_turn(const GeneralSearch<Team>& mission) {
  State& state = mission.state;
  const bool out_of_time = state.clock.steps == mission.params.vehicle.max_steps;
  while (!state.queue.is_empty()) {
    Candidate candidate(mission);
    if (!candidate.wants_a_look()) continue;
    if (out_of_time) return Turn::kOutOfBudget;
    candidate.look();
    return Turn::kActed;
  }

  const Traits traits = Policies::traits(mission.general.policy.index);
  const Action action = next_action(mission, state.uncertainty.done() && !traits.flies_to_its_end);
  if (action.activity == Activity::kRest) return Turn::kRested;
  if (out_of_time) return Turn::kOutOfBudget;
  if (action.activity == Activity::kClassify) {
    const Place place = Place::at(action.target);
    classify(mission, place.cell(), [](std::int32_t /*word*/) SORTIE_LAMBDA { return true; });
    tell_policy(mission, mission.params.world.extent.around(place, 0));
    return Turn::kActed;
  }
  if (!travel(mission, action, FoundCurve::of(mission.item, Curve::kFoundByDistance)))
    return Turn::kOutOfBudget;
  look_at_ground(mission);
  decide(mission);
  if (!traits.chooses_its_task || state.uncertainty.done()) queue_found_cells(mission);
  if (traits.notices_looks)
    tell_policy(mission, mission.box_of(mission.params.search_sensor.footprint));
  return Turn::kActed;
}

template <LaneTeam Team>
class Fleet {
 public:
  SORTIE_INLINE Fleet(const Team& team, const GeneralParams& params, const WorkItem& item,
                      GeneralState& state)
      : state_(state), lead_(team, params, item, state, 0) {}

  [[nodiscard]] SORTIE_INLINE bool advance() const {
    if (!state_.started) start();
    return fly_slice(
        lead_, lead_.general.vehicles, [&]() SORTIE_LAMBDA { return fly_round(); },
        [&](Progress end) SORTIE_LAMBDA { finish(lead_, end); });
  }

 private:
  SORTIE_INLINE void start() const {
    state_.started = true;
    lay_ground(lead_);
    tell_policy(lead_, lead_.params.world.extent.box());
    for_each_vehicle([&](const GeneralSearch<Team>& mission) SORTIE_LAMBDA {
      load({});
      place_vehicle(mission);
      const int policy = mission.general.policy.index;
      Policies::with_own(policy, state_.policy_state, [](auto& own) SORTIE_LAMBDA { own = {}; });
      if (Policies::traits(policy).route != RouteKind::kNone &&
          mission.params.vehicle.start == kNoCell)
        state_.vehicle.jump_to(PlannedRoute(PolicyView(mission)).corner(0));
    });
    sample_if_due(lead_);
  }

  /// A round in which no vehicle acts takes no step.
  [[nodiscard]] SORTIE_INLINE Progress fly_round() const {
    // A resting vehicle looks for work only this often, since each try scans its sector.
    constexpr int kStepsOfRest = 16;
    const bool may_rest = state_.busy && state_.clock.steps % kStepsOfRest != 0;
    Turn round = Turn::kRested;
    for_each_vehicle([&](const GeneralSearch<Team>& mission) SORTIE_LAMBDA {
      const Turn turn =
          may_rest && mission.policy_state.resting ? Turn::kRested : take_turn(mission);
      mission.policy_state.resting = turn == Turn::kRested;
      if (mission.policy_state.resting) state_.vehicle.classified = kNoCell;
      round = std::max(round, turn);
    });
    state_.busy = round == Turn::kActed;
    if (state_.busy) count_step(lead_);
    if (state_.busy || may_rest) return Progress::kFlying;
    return round == Turn::kRested ? Progress::kComplete : Progress::kOutOfBudget;
  }

  template <class Visit>
  SORTIE_INLINE void for_each_vehicle(const Visit& visit) const {
    if (lead_.general.vehicles == 1) return visit(lead_);
    auto* vehicle_states =
        lead_.world.template array<VehicleState>(lead_.params.world.layout.vehicle_states);
    for (int index = 0; index < lead_.general.vehicles; ++index) {
      load(vehicle_states[index]);
      visit(GeneralSearch<Team>(lead_.team, lead_.general, lead_.item, state_, index));
      lead_.team.once([&]() SORTIE_LAMBDA {
        vehicle_states[index] = {
            .vehicle = state_.vehicle, .queue = state_.queue, .policy_state = state_.policy_state};
      });
    }
  }

  SORTIE_INLINE void load(const VehicleState& vehicle_state) const {
    state_.vehicle = vehicle_state.vehicle;
    state_.queue = vehicle_state.queue;
    state_.policy_state = vehicle_state.policy_state;
  }

  GeneralState& state_;
  GeneralSearch<Team> lead_;
};

template <LaneTeam Team>
SORTIE_OUTLINED bool advance_fleet(const Team& team, const GeneralParams& params,
                                   const WorkItem& item, GeneralState& state) {
  return Fleet<Team>(team, params, item, state).advance();
}

template <LaneTeam Team>
SORTIE_TEAM_FN bool GeneralKernel::advance(const Team& team, const WorkItem& item,
                                           State& state) const {
  return advance_fleet(team, params, item, state);
}

}  // namespace sortie::search
