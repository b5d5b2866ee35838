#pragma once

// Samples a mission's curves at the steps that its scenario fixes.

#include "kernels/search/state.hpp"

namespace sortie::search {

SORTIE_INLINE void write_sample(CurveSample* curves, int point, double uncertainty,
                                const Ledger& ledger) {
  const auto set = [&](Curve curve, CurveSample value) SORTIE_LAMBDA {
    curves[point * kCurveCount + static_cast<int>(curve)] = value;
  };
  set(Curve::kUncertainty, fraction_sample(uncertainty));
  set(Curve::kStandingMisses, ledger.misses);
  set(Curve::kStandingFalseAlarms, ledger.false_alarms);
  set(Curve::kFGivenG, ledger.f_given_g);
  set(Curve::kGGivenF, ledger.g_given_f);
}

template <class Team>
SORTIE_INLINE void sample_if_due(const Mission<Team>& mission) {
  Clock& clock = mission.state.clock;
  const CurveParams& curves = mission.params.curves;
  if (clock.steps != curves.steps.in(mission.flight.tables)[clock.samples]) return;
  const double uncertainty =
      mission.state.uncertainty.entropy.value() * curves.uncertainty_per_entropy_unit;
  mission.team.once([&]() SORTIE_LAMBDA {
    write_sample(mission.flight.curves, clock.samples, uncertainty, mission.world.ledger());
  });
  ++clock.samples;
}

template <class Team>
SORTIE_INLINE void count_step(const Mission<Team>& mission) {
  ++mission.state.clock.steps;
  sample_if_due(mission);
}

/// A mission that has ended keeps its last values.
template <class Team>
SORTIE_INLINE void hold_last_samples(const Mission<Team>& mission, double uncertainty) {
  const int first = mission.state.clock.samples;
  mission.team.for_each_index(mission.params.curves.points - first, [&](int point) SORTIE_LAMBDA {
    write_sample(mission.flight.curves, first + point, uncertainty, mission.world.ledger());
  });
}

}  // namespace sortie::search
