#pragma once

#include <cstdint>

#include "kernels/core/fixed_sum.hpp"
#include "kernels/search/world.hpp"

namespace sortie::search {

struct Vehicle {
  double x = 0, y = 0;

  Place place;
  bool dwelling = true;  // It skips its next move.
};

/// How uncertain the search still is, kept up to date by differences, and what follows from that.
struct Uncertainty {
  FixedSum entropy;
  int open_cells = 0;
  bool open_in_sight = false;   // The last look's box holds an open cell.
  AxisPoint cost;               // Of a look, γ·J*, on the risk table.
  LogOdds unsettled_below = 0;  // H_c > H_d while |ℓ_c| is below this.

  [[nodiscard]] SORTIE_INLINE bool done() const { return open_cells == 0; }
};

/// The cells that may be classified from here, nearest first.
struct ClassifyQueue {
  int next = 0, size = 0;
  DrawSequence draws{};
};

struct Clock {
  std::int64_t steps = 0;

  int samples = 0;
};

/// All that a mission keeps outside its workspace. Every member of the team holds the same copy.
struct State {
  bool started = false;
  Vehicle vehicle;
  Uncertainty uncertainty;

  ClassifyQueue queue;
  Clock clock;
};

/// A mission in flight, as the parts of a step see it.
template <class Team>
struct Mission {
  const Team& team;
  const Params& params;
  const Flight& flight;
  World<Team> world;
  State& state;

  /// Calls `write(ledger)` on one member.
  template <class Write>
  SORTIE_INLINE void record(const Write& write) const {
    team.once([&]() SORTIE_LAMBDA { write(world.ledger()); });
  }

  [[nodiscard]] SORTIE_INLINE Box box_of(Disc disc) const {
    return params.world.extent.around(state.vehicle.place, disc.radius);
  }

  [[nodiscard]] SORTIE_INLINE bool another_look_pays(LogOdds belief, LogOdds evidence) const {
    return params.decision.risk.another_look_pays(flight.tables, belief, evidence,
                                                  state.uncertainty.cost);
  }

  /// One look at a cell in range.
  [[nodiscard]] SORTIE_INLINE Look<std::int32_t> look_at(const SensorParams& sensor, int x,
                                                         int y) const {
    const Place& place = state.vehicle.place;
    const Stencil& stencil = sensor.stencil;
    if (!stencil.tabulated || !place.on_centre())
      return sensor.model.look_at(place.distance_squared(x, y));
    const int index = stencil.index(place, x, y);
    return {.evidence = stencil.evidence.in(flight.tables)[index],
            .error_below = stencil.error_below.in(flight.tables)[index]};
  }
};

}  // namespace sortie::search
