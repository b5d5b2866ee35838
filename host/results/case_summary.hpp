#pragma once

#include <functional>
#include <string_view>

#include "host/results/case_evidence.hpp"

namespace sortie {

/// One of the `cases` of summary.json. `answers` go after its `stop_reason`.
Json summarize_case(const Study& study, const Case& each, const Sums& total,
                    std::string_view stop_reason, const Json& answers, Estimator& estimator);

using VisitCurvePoint =
    std::function<void(const MetricInfo& curve, double x, const MeanEstimate& estimate)>;
void for_each_curve_point(const Study& study, const Settings& scenario, const Tally& tally,
                          Estimator& estimator, const VisitCurvePoint& visit);

}  // namespace sortie
