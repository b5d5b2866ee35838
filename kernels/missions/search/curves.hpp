#pragma once

// Samples a mission's curves at the steps and the distances that its scenario fixes.

#include "kernels/missions/search/mission.hpp"

namespace sortie::search {

/// The share of the objects that have been looked at and are believed present. It holds their
/// number until the mission ends, since only then are the objects counted.
struct FoundCurve {
  CurveSample* first;
  int stride;

  SORTIE_INLINE static FoundCurve of(const WorkItem& item, Curve curve) {
    return {.first = item.curves + static_cast<int>(curve), .stride = kCurveCount};
  }

  template <SearchMission Mission>
  SORTIE_INLINE void note(const Mission& mission, int point) const {
    first[point * stride] = static_cast<CurveSample>(
        std::int64_t{mission.state.effort.found + mission.world.counters().presumed});
  }

  /// Turns the `noted` first points into shares. The rest keep the last value. `earlier` objects
  /// were found before the counters began.
  template <SearchMission Mission>
  SORTIE_INLINE void finish(const Mission& mission, int noted, int objects, int earlier = 0) const {
    const CurveSample one_object = objects == 0 ? 0 : fraction_sample(1.0) / objects;
    const int last = mission.state.effort.found + mission.world.counters().presumed;
    mission.team.for_each_index(mission.params.curves.points, [&](int point) SORTIE_LAMBDA {
      CurveSample& sample = first[point * stride];
      sample = ((point < noted ? sample : last) + earlier) * one_object;
    });
  }
};

/// Counts a move, ahead of the look that follows it.
template <SearchMission Mission>
SORTIE_INLINE void count_move(const Mission& mission, Length length, FoundCurve curve) {
  Effort& effort = mission.state.effort;
  effort.distance += length;
  for (const Length* distances = mission.table(mission.params.curves.distances);
       distances[effort.distance_samples] < effort.distance; ++effort.distance_samples)
    mission.team.once([&]() SORTIE_LAMBDA { curve.note(mission, effort.distance_samples); });
}

template <SearchMission Mission>
SORTIE_INLINE void write_sample(const Mission& mission, int point, CurveSample uncertainty,
                                const Counters& counters) {
  const auto set = [&](Curve curve, CurveSample value) SORTIE_LAMBDA {
    mission.item.curves[point * kCurveCount + static_cast<int>(curve)] = value;
  };
  set(Curve::kUncertainty, uncertainty);
  set(Curve::kStandingMisses, counters.misses);
  set(Curve::kStandingFalseAlarms, counters.false_alarms);
  set(Curve::kFGivenG, counters.f_given_g);
  set(Curve::kGGivenF, counters.g_given_f);
}

/// Writes the samples that are due up to a step. It is called ahead of whatever changes a curve.
template <SearchMission Mission>
SORTIE_INLINE void sample_curves(const Mission& mission, std::int64_t last_step) {
  int& samples = mission.state.clock.samples;
  for (const std::int64_t* steps = mission.table(mission.params.curves.steps);
       steps[samples] <= last_step; ++samples) {
    const float uncertainty = entropy_of<typename Mission::Belief>(mission.state.uncertainty) *
                              mission.params.curves.uncertainty_per_entropy_unit;
    mission.record([&](const Counters& counters) SORTIE_LAMBDA {
      write_sample(mission, samples, fraction_sample(uncertainty), counters);
      FoundCurve::of(mission.item, Curve::kFoundByTime).note(mission, samples);
    });
  }
}

/// A mission that has ended keeps its last values.
template <SearchMission Mission>
SORTIE_INLINE void finish_curves(const Mission& mission, double uncertainty, int objects) {
  const int noted = mission.state.clock.samples;
  const Counters counters = mission.world.counters();
  const CurveSample last = fraction_sample(uncertainty);
  mission.team.for_each_index(mission.params.curves.points - noted, [&](int point) SORTIE_LAMBDA {
    write_sample(mission, noted + point, last, counters);
  });
  FoundCurve::of(mission.item, Curve::kFoundByTime).finish(mission, noted, objects);
  FoundCurve::of(mission.item, Curve::kFoundByDistance)
      .finish(mission, mission.state.effort.distance_samples, objects);
}

}  // namespace sortie::search
