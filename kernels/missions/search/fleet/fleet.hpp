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
template <class Team>
SORTIE_OUTLINED Order next_order(const RealMission<Team>& mission, bool closing) {
  if (mission.state.clock.steps == 0) return Order::stay(mission);
  Order order;
  Policies::with(closing ? Policies::kPapers : mission.real.policy.index,
                 [&](auto policy) SORTIE_LAMBDA { order = policy.next(mission); });
  return order;
}

template <class Team>
SORTIE_OUTLINED void tell_policy(const RealMission<Team>& mission, Box changed) {
  Policies::with(mission.real.policy.index,
                 [&](auto policy) SORTIE_LAMBDA { policy.notice(mission, changed); });
}

template <class Team>
SORTIE_OUTLINED Turn take_turn(const RealMission<Team>& mission) {
  State& state = mission.state;
  const bool out_of_time = state.clock.steps == mission.params.vehicle.max_steps;
  while (!state.queue.is_empty()) {
    Candidate candidate(mission);
    if (!candidate.wants_a_look()) continue;
    if (out_of_time) return Turn::kOutOfBudget;
    candidate.look();
    return Turn::kActed;
  }

  const Traits traits = Policies::traits(mission.real.policy.index);
  const Order order = next_order(mission, state.uncertainty.done() && !traits.flies_to_its_end);
  if (order.action == Action::kRest) return Turn::kRested;
  if (out_of_time) return Turn::kOutOfBudget;
  if (order.action == Action::kClassify) {
    const Place place = Place::at(order.target);
    classify(mission, place.cell(), [](std::int32_t /*word*/) SORTIE_LAMBDA { return true; });
    tell_policy(mission, mission.params.world.extent.around(place, 0));
    return Turn::kActed;
  }
  if (!travel(mission, order, FoundCurve::of(mission.flight, Curve::kFoundByDistance)))
    return Turn::kOutOfBudget;
  look_at_ground(mission);
  decide(mission);
  if (!traits.chooses_its_task || state.uncertainty.done()) queue_found_cells(mission);
  if (traits.notices_looks)
    tell_policy(mission, mission.box_of(mission.params.search_sensor.footprint));
  return Turn::kActed;
}

template <class Team>
class Fleet {
 public:
  SORTIE_INLINE Fleet(const Team& team, const RealParams& params, const Flight& flight,
                      RealState& state)
      : state_(state), lead_(team, params, flight, state, 0) {}

  [[nodiscard]] SORTIE_INLINE bool advance() const {
    if (!state_.started) start();
    Progress progress = Progress::kFlying;
    for (int left = steps_per_slice(lead_.params, lead_.flight); progress == Progress::kFlying;
         left -= lead_.real.vehicles) {
      if (left <= 0) return false;
      progress = fly_round();
    }
    finish(lead_, progress);
    return true;
  }

 private:
  SORTIE_INLINE void start() const {
    state_.started = true;
    lay_ground(lead_);
    tell_policy(lead_, lead_.params.world.extent.box());
    for_each_vehicle([&](const RealMission<Team>& mission) SORTIE_LAMBDA {
      seat({});
      place_vehicle(mission);
      Policies::with(mission.real.policy.index,
                     [&](auto policy) SORTIE_LAMBDA { policy.begin(mission); });
    });
    sample_if_due(lead_);
  }

  /// A round in which no vehicle acts takes no step.
  [[nodiscard]] SORTIE_INLINE Progress fly_round() const {
    constexpr int kStepsOfRest = 16;  // Then it looks for work again.
    const bool may_rest = state_.busy && state_.clock.steps % kStepsOfRest != 0;
    Turn round = Turn::kRested;
    for_each_vehicle([&](const RealMission<Team>& mission) SORTIE_LAMBDA {
      const Turn turn = may_rest && mission.intent.resting ? Turn::kRested : take_turn(mission);
      mission.intent.resting = turn == Turn::kRested;
      if (mission.intent.resting) state_.vehicle.classified = kNoCell;
      round = std::max(round, turn);
    });
    state_.busy = round == Turn::kActed;
    if (state_.busy) count_step(lead_);
    if (state_.busy || may_rest) return Progress::kFlying;
    return round == Turn::kRested ? Progress::kComplete : Progress::kOutOfBudget;
  }

  template <class Visit>
  SORTIE_INLINE void for_each_vehicle(const Visit& visit) const {
    if (lead_.real.vehicles == 1) return visit(lead_);
    Seat* seats = lead_.world.template array<Seat>(lead_.params.world.layout.seats);
    for (int index = 0; index < lead_.real.vehicles; ++index) {
      seat(seats[index]);
      visit(RealMission<Team>(lead_.team, lead_.real, lead_.flight, state_, index));
      lead_.team.once([&]() SORTIE_LAMBDA {
        seats[index] = {.vehicle = state_.vehicle, .queue = state_.queue, .intent = state_.intent};
      });
    }
  }

  SORTIE_INLINE void seat(const Seat& seat) const {
    state_.vehicle = seat.vehicle;
    state_.queue = seat.queue;
    state_.intent = seat.intent;
  }

  RealState& state_;
  RealMission<Team> lead_;
};

template <class Team>
SORTIE_OUTLINED bool advance_fleet(const Team& team, const RealParams& params, const Flight& flight,
                                   RealState& state) {
  return Fleet<Team>(team, params, flight, state).advance();
}

template <class Team>
SORTIE_TEAM_FN bool RealKernel::advance(const Team& team, const Flight& flight,
                                        State& state) const {
  return advance_fleet(team, params, flight, state);
}

}  // namespace sortie::search
