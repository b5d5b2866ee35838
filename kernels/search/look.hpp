#pragma once

// The search sensor's look at its whole footprint: the loop where a campaign spends its time.

#include <cstdint>

#include "kernels/search/state.hpp"

namespace sortie::search {

/// Sets the cost of a look and the classification goal from J, equations (7) and (8).
SORTIE_INLINE void reprice(const DecisionParams& decision, const std::byte* tables,
                           Uncertainty& uncertainty) {
  const float entropy = static_cast<float>(uncertainty.entropy.whole) +
                        static_cast<float>(uncertainty.entropy.fine) * (1 / kFineUnits);
  const float floors =
      uncertainty.done() ? 1 : greater(entropy * decision.floors_per_entropy_unit, 1.0F);
  uncertainty.cost = decision.risk.costs.locate(floors * decision.least_cost);
  uncertainty.unsettled_below =
      truncate(decision.floors.locate(floors).interpolate(decision.unsettled_below.in(tables)));
}

/// Updates every cell of `box` with the look that `look_at(strip, y)` gives for it.
template <bool kFineEntropy, class Team, class LookAt>
SORTIE_TEAM_FN void sweep(const Mission<Team>& mission, Box box, const LookAt& look_at) {
  using Int = Team::Int;
  const Team& team = mission.team;
  const Int open_below = mission.params.decision.open_below;
  const int pitch = mission.params.world.layout.pitch;
  typename Team::Total whole_change{};
  typename Team::Total fine_change{};
  Int observations = 0;
  Int open_before = 0;
  Int open_after = 0;

  team.for_each_strip(box, [&](const Strip<Team>& strip) SORTIE_LAMBDA {
    const auto draws =
        mission.world.strip_draws(Purpose::kSearchLook, mission.state.clock.steps, strip);
    const Int open_if_below = only_if(strip.live, open_below);
    LogOdds* beliefs = mission.world.belief(strip.x, strip.y);
    std::int32_t* marks = mission.world.marks(strip.x, strip.y);
    Int whole = 0;
    Int fine = 0;
    strip.for_each_row([&](int row) SORTIE_LAMBDA {
      const Look<Int> look = look_at(strip, strip.y + row);
      const Int evidence = only_if(strip.live, look.evidence);
      const auto seen = evidence > 0;
      const Int marked = team.load(marks);
      const Int before = team.load(beliefs);
      const Int after =
          after_look(before, look.says_yes(mark::has_object(marked), draws[row]), evidence);
      const auto entropy = quick_entropy(magnitude(after));
      const Int change = only_if(seen, truncate(entropy) - (marked & mark::kEntropy));
      team.store(beliefs, after);
      team.store(marks, (marked + change) | only_if(seen, Int(mark::kLookedAt)));

      whole = whole + change;
      if constexpr (kFineEntropy) {
        fine =
            fine + only_if(seen, fine_part(entropy) - fine_part(quick_entropy(magnitude(before))));
      }
      observations = count_if(observations, seen);
      open_before = count_if(open_before, magnitude(before) < open_if_below);
      open_after = count_if(open_after, magnitude(after) < open_if_below);
      beliefs += pitch;
      marks += pitch;
    });
    whole_change += whole;
    if constexpr (kFineEntropy) fine_change += fine;
  });

  Uncertainty& uncertainty = mission.state.uncertainty;
  uncertainty.entropy.whole += team.sum(whole_change);
  if constexpr (kFineEntropy) uncertainty.entropy.fine += team.sum(fine_change);
  const int still_open = team.sum(open_after);
  uncertainty.open_cells += still_open - team.sum(open_before);
  uncertainty.open_in_sight = still_open > 0;
  mission.state.clock.observations += team.sum(observations);
}

template <bool kFineEntropy, class Team>
SORTIE_INLINE void sweep_footprint(const Mission<Team>& mission, Box box) {
  using Int = Team::Int;
  const SensorParams& sensor = mission.params.search_sensor;
  const Place place = mission.state.vehicle.place;
  if (sensor.stencil.tabulated && place.on_centre()) {
    const Stencil stencil = sensor.stencil;
    const std::byte* tables = mission.flight.tables;
    sweep<kFineEntropy>(mission, box, [=](const Strip<Team>& strip, int y) SORTIE_LAMBDA {
      const int index = stencil.index(place, strip.x, y);
      return Look<Int>{.evidence = Team::load(stencil.evidence.in(tables) + index),
                       .error_below = Team::load(stencil.error_below.in(tables) + index)};
    });
  } else {
    sweep<kFineEntropy>(mission, box, [&](const Strip<Team>& strip, int y) SORTIE_LAMBDA {
      const auto distance_squared = place.distance_squared(strip.column, y);
      Look<Int> look = sensor.model.look_at(distance_squared);
      look.evidence = only_if(distance_squared <= sensor.footprint.most_squared, look.evidence);
      return look;
    });
  }
}

template <class Team>
SORTIE_INLINE void look(const Mission<Team>& mission) {
  const Box box = mission.box_of(mission.params.search_sensor.footprint);
  mission.world.touch(box, tile::kLookedAt);
  if (mission.params.decision.fine_entropy) {
    sweep_footprint<true>(mission, box);
  } else {
    sweep_footprint<false>(mission, box);
  }
  reprice(mission.params.decision, mission.flight.tables, mission.state.uncertainty);
}

}  // namespace sortie::search
