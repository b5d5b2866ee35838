#pragma once

// Ways to work out one look. Each calls `take(row, in_range, outcome)` for a strip's rows in order,
// where `outcome(truth, draw)` is the log-likelihood ratio of what the sensor says.

#include "kernels/missions/search/state.hpp"

namespace sortie::search {

template <class Int, class Take>
SORTIE_INLINE void take_look(const Take& take, int row, Look<Int> look) {
  take(row, look.evidence > 0,
       [&](auto truth, Int draw) SORTIE_LAMBDA { return look.outcome(truth, draw); });
}

/// Equation (2), from a cell's centre.
template <SearchMission Mission>
class StencilSensing {
 public:
  SORTIE_INLINE explicit StencilSensing(const Mission& mission) {
    const Stencil& stencil = mission.params.search_sensor.stencil;
    evidence_ = stencil.evidence.in(mission.item.tables);
    error_below_ = stencil.error_below.in(mission.item.tables);
    origin_ = stencil.index(mission.state.vehicle.place, 0, 0);
    pitch_ = stencil.pitch;
  }

  template <class Take>
  SORTIE_INLINE void for_each_row(const Mission::Strip& strip, const Take& take) const {
    std::ptrdiff_t at = origin_ + strip.y * pitch_ + strip.x;
    strip.for_each_row([&](int row) SORTIE_LAMBDA {
      take_look<typename Mission::Int>(take, row,
                                       {.evidence = Mission::Team::load(evidence_ + at),
                                        .error_below = Mission::Team::load(error_below_ + at)});
      at += pitch_;
    });
  }

 private:
  const std::int32_t* evidence_;
  const std::int32_t* error_below_;
  int origin_, pitch_;
};

/// Equation (2), from anywhere.
template <SearchMission Mission>
class FormulaSensing {
 public:
  SORTIE_INLINE explicit FormulaSensing(const Mission& mission)
      : model_(mission.params.search_sensor.model),
        place_(mission.state.vehicle.place),
        most_squared_(mission.params.search_sensor.footprint.most_squared) {}

  template <class Take>
  SORTIE_INLINE void for_each_row(const Mission::Strip& strip, const Take& take) const {
    RowDistances distances(place_, strip.column, strip.y);
    strip.for_each_row([&](int row) SORTIE_LAMBDA {
      const auto distance_squared = distances.next();
      auto look = model_.look_at(distance_squared);
      look.evidence = only_if(distance_squared <= most_squared_, look.evidence);
      take_look(take, row, look);
    });
  }

 private:
  Sensor model_;
  Place place_;
  float most_squared_;
};

}  // namespace sortie::search
