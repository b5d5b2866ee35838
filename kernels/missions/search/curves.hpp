#pragma once

// Samples a mission's curves at the steps and the distances that its scenario fixes.

#include "kernels/missions/search/state.hpp"

namespace sortie::search {

/// The share of the objects that have been looked at and are believed present. It holds their
/// number until the mission ends, since only then are the objects counted.
struct FoundCurve {
  CurveSample* first;
  int stride;

  SORTIE_INLINE static FoundCurve of(const Flight& flight, Curve curve) {
    return {.first = flight.curves + static_cast<int>(curve), .stride = kCurveCount};
  }

  SORTIE_INLINE void note(int point, const Ledger& ledger) const {
    first[point * stride] = static_cast<CurveSample>(std::int64_t{ledger.found + ledger.presumed});
  }

  /// Turns the `noted` first points into shares. The rest keep the last value. `earlier` objects
  /// were found before the ledger began.
  template <class Mission>
  SORTIE_INLINE void finish(const Mission& mission, int noted, int objects, int earlier = 0) const {
    const Ledger& ledger = mission.world.ledger();
    const CurveSample one_object = objects == 0 ? 0 : fraction_sample(1) / objects;
    mission.team.for_each_index(mission.params.curves.points, [&](int point) SORTIE_LAMBDA {
      if (point >= noted) note(point, ledger);
      CurveSample& sample = first[point * stride];
      sample = (sample + earlier) * one_object;
    });
  }
};

/// Counts a move, ahead of the look that follows it.
template <class Mission>
SORTIE_INLINE void count_move(const Mission& mission, double length, FoundCurve curve) {
  const CurveParams& curves = mission.params.curves;
  const std::int64_t* steps = curves.steps.in(mission.flight.tables);
  mission.record([&](Ledger& ledger) SORTIE_LAMBDA {
    ledger.distance += length;
    for (int& point = ledger.distance_samples;
         point < curves.points &&
         static_cast<double>(steps[point]) * curves.distance_per_step < ledger.distance;
         ++point)
      curve.note(point, ledger);
  });
}

SORTIE_INLINE void write_sample(const Flight& flight, int point, double uncertainty,
                                const Ledger& ledger) {
  const auto set = [&](Curve curve, CurveSample value) SORTIE_LAMBDA {
    flight.curves[point * kCurveCount + static_cast<int>(curve)] = value;
  };
  set(Curve::kUncertainty, fraction_sample(uncertainty));
  set(Curve::kStandingMisses, ledger.misses);
  set(Curve::kStandingFalseAlarms, ledger.false_alarms);
  set(Curve::kFGivenG, ledger.f_given_g);
  set(Curve::kGGivenF, ledger.g_given_f);
  FoundCurve::of(flight, Curve::kFoundByTime).note(point, ledger);
}

template <class Mission>
SORTIE_INLINE void sample_if_due(const Mission& mission) {
  Clock& clock = mission.state.clock;
  const CurveParams& curves = mission.params.curves;
  if (clock.steps != curves.steps.in(mission.flight.tables)[clock.samples]) return;
  const double uncertainty =
      mission.state.uncertainty.entropy.value() * curves.uncertainty_per_entropy_unit;
  mission.record([&](const Ledger& ledger) SORTIE_LAMBDA {
    write_sample(mission.flight, clock.samples, uncertainty, ledger);
  });
  ++clock.samples;
}

template <class Mission>
SORTIE_INLINE void count_step(const Mission& mission) {
  ++mission.state.clock.steps;
  sample_if_due(mission);
}

/// A mission that has ended keeps its last values.
template <class Mission>
SORTIE_INLINE void finish_curves(const Mission& mission, double uncertainty, int objects) {
  const int noted = mission.state.clock.samples;
  const Ledger& ledger = mission.world.ledger();
  mission.team.for_each_index(mission.params.curves.points - noted, [&](int point) SORTIE_LAMBDA {
    write_sample(mission.flight, noted + point, uncertainty, ledger);
  });
  FoundCurve::of(mission.flight, Curve::kFoundByTime).finish(mission, noted, objects);
  FoundCurve::of(mission.flight, Curve::kFoundByDistance)
      .finish(mission, ledger.distance_samples, objects);
}

}  // namespace sortie::search
