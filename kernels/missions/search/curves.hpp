#pragma once

// Samples a mission's curves at the steps and the distances that its scenario fixes.

#include "kernels/missions/search/state.hpp"

namespace sortie::search {

/// The share of the objects that have been looked at and are believed present. It holds their
/// number until the mission ends, since only then are the objects counted.
struct FoundCurve {
  CurveSample* first;
  int stride;

  SORTIE_INLINE static FoundCurve of(const WorkItem& item, Curve curve) {
    return {.first = item.curves + static_cast<int>(curve), .stride = kCurveCount};
  }

  SORTIE_INLINE void note(int point, const Counters& counters) const {
    first[point * stride] =
        static_cast<CurveSample>(std::int64_t{counters.found + counters.presumed});
  }

  /// Turns the `noted` first points into shares. The rest keep the last value. `earlier` objects
  /// were found before the counters began.
  template <SearchMission Mission>
  SORTIE_INLINE void finish(const Mission& mission, int noted, int objects, int earlier = 0) const {
    const Counters& counters = mission.world.counters();
    const CurveSample one_object = objects == 0 ? 0 : fraction_sample(1) / objects;
    mission.team.for_each_index(mission.params.curves.points, [&](int point) SORTIE_LAMBDA {
      if (point >= noted) note(point, counters);
      CurveSample& sample = first[point * stride];
      sample = (sample + earlier) * one_object;
    });
  }
};

/// Counts a move, ahead of the look that follows it.
template <SearchMission Mission>
SORTIE_INLINE void count_move(const Mission& mission, double length, FoundCurve curve) {
  const CurveParams& curves = mission.params.curves;
  const std::int64_t* steps = curves.steps.in(mission.item.tables);
  mission.record([&](Counters& counters) SORTIE_LAMBDA {
    counters.distance += length;
    for (int& point = counters.distance_samples;
         point < curves.points &&
         static_cast<double>(steps[point]) * curves.distance_per_step < counters.distance;
         ++point)
      curve.note(point, counters);
  });
}

SORTIE_INLINE void write_sample(const WorkItem& item, int point, double uncertainty,
                                const Counters& counters) {
  const auto set = [&](Curve curve, CurveSample value) SORTIE_LAMBDA {
    item.curves[point * kCurveCount + static_cast<int>(curve)] = value;
  };
  set(Curve::kUncertainty, fraction_sample(uncertainty));
  set(Curve::kStandingMisses, counters.misses);
  set(Curve::kStandingFalseAlarms, counters.false_alarms);
  set(Curve::kFGivenG, counters.f_given_g);
  set(Curve::kGGivenF, counters.g_given_f);
  FoundCurve::of(item, Curve::kFoundByTime).note(point, counters);
}

template <SearchMission Mission>
SORTIE_INLINE void sample_if_due(const Mission& mission) {
  Clock& clock = mission.state.clock;
  const CurveParams& curves = mission.params.curves;
  if (clock.steps != curves.steps.in(mission.item.tables)[clock.samples]) return;
  const double uncertainty =
      mission.state.uncertainty.entropy.value() * curves.uncertainty_per_entropy_unit;
  mission.record([&](const Counters& counters) SORTIE_LAMBDA {
    write_sample(mission.item, clock.samples, uncertainty, counters);
  });
  ++clock.samples;
}

template <SearchMission Mission>
SORTIE_INLINE void count_step(const Mission& mission) {
  ++mission.state.clock.steps;
  sample_if_due(mission);
}

/// A mission that has ended keeps its last values.
template <SearchMission Mission>
SORTIE_INLINE void finish_curves(const Mission& mission, double uncertainty, int objects) {
  const int noted = mission.state.clock.samples;
  const Counters& counters = mission.world.counters();
  mission.team.for_each_index(mission.params.curves.points - noted, [&](int point) SORTIE_LAMBDA {
    write_sample(mission.item, noted + point, uncertainty, counters);
  });
  FoundCurve::of(mission.item, Curve::kFoundByTime).finish(mission, noted, objects);
  FoundCurve::of(mission.item, Curve::kFoundByDistance)
      .finish(mission, counters.distance_samples, objects);
}

}  // namespace sortie::search
