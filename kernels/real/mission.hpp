#pragma once

// A search with any priors, sensors, rule and fleet, as one of its vehicles sees it.

#include <cstdint>

#include "kernels/real/params.hpp"
#include "kernels/search/state.hpp"

namespace sortie::search {

/// What a policy remembers of one vehicle.
struct Intent {
  CellId target = kNoCell;
  std::int64_t leg = 0;                       // Of its route.
  bool from_right = false, from_top = false;  // Where its sweep began.
  bool resting = false;
};

/// Where a vehicle's part of the State waits while another takes its turn.
struct Seat {
  Vehicle vehicle;
  ClassifyQueue queue;
  Intent intent;
};

struct RealState : State {
  Intent intent;
  bool busy = false;  // Some vehicle acted in the last round.
};

template <class Team>
struct RealMission : PaperMission<Team> {
  using Paper = PaperMission<Team>;
  static constexpr bool kIsReal = true;

  const RealParams& real;
  Intent& intent;
  int vehicle_index;
  Sector sector;

  SORTIE_INLINE RealMission(const Team& team, const RealParams& params, const Flight& flight,
                            RealState& state, int vehicle)
      : Paper{team, params, flight, World<Team>(team, params.world, flight, vehicle), state},
        real(params),
        intent(state.intent),
        vehicle_index(vehicle),
        sector(params.sectors.in(flight.tables)[vehicle]) {}

  [[nodiscard]] SORTIE_INLINE Box own(Box box) const { return box.within(sector.box); }
  [[nodiscard]] SORTIE_INLINE Team::Mask own(Team::Mask cells, const Strip<Team>& strip,
                                             int y) const {
    const bool is_own_row = y >= sector.box.bottom && y < sector.box.top;
    return cells && strip.column >= sector.box.left &&
           strip.column < only_if(is_own_row, sector.box.right);
  }
  [[nodiscard]] SORTIE_INLINE LogOdds present_above() const { return real.present_above; }
  [[nodiscard]] SORTIE_INLINE Point position() const { return this->state.vehicle.position; }

  [[nodiscard]] SORTIE_INLINE LogOdds outcome(Task task, CellId cell, bool truth,
                                              std::int32_t draw) const {
    const RealSensor& sensor = real.real_sensor(task);
    if (!sensor.is_tabulated) return Paper::outcome(task, cell, truth, draw);
    return sensor.looks.outcome(this->flight.tables, this->distance_squared(cell), truth, draw);
  }

  [[nodiscard]] SORTIE_INLINE Bounds bounds(Task task, CellId cell) const {
    const RealSensor& sensor = real.real_sensor(task);
    if (!sensor.is_tabulated) return Paper::bounds(task, cell);
    const auto [lower, upper] = sensor.rule.at(this->flight.tables, this->distance_squared(cell),
                                               this->state.uncertainty.cost);
    const float origin = real.rule_ignores_prior ? to_float(prior_of(task, cell)) : 0;
    return {.lower = origin + lower, .upper = origin + upper};
  }

  [[nodiscard]] SORTIE_INLINE LogOdds prior_of(Task task, CellId cell) const {
    if (task == Task::kClassify) return real.world.class_prior;
    return *real.ground.at(this->flight.tables, real.ground.prior, x_of(cell), y_of(cell));
  }

  /// That a row's cells hold an object, given that they hold none that can be detected.
  [[nodiscard]] SORTIE_INLINE Team::Float hidden_chance(const Strip<Team>& strip, int y) const {
    return only_if(site::is_inside(Team::load(this->world.sites(strip.x, y))),
                   float_from_bits(Team::load(
                       real.ground.at(this->flight.tables, real.ground.hidden, strip.x, y))));
  }
};

}  // namespace sortie::search
