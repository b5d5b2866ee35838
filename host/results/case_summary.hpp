#pragma once

#include <functional>
#include <string_view>

#include "host/stats/tally.hpp"
#include "host/study/study.hpp"

namespace sortie {

/// How many of the missions were cut short before this metric had its whole value.
std::uint64_t censored_in(const MetricInfo& metric, const MissionKind& kind, const Tally& tally);

/// One of the `cases` of summary.json.
Json summarize_case(const Study& study, const Case& each, const Tally& tally,
                    std::string_view stop_reason, Estimator& estimator);

using VisitCurvePoint =
    std::function<void(const MetricInfo& curve, double x, const MeanEstimate& estimate)>;
void for_each_curve_point(const Study& study, std::size_t case_index, const Tally& tally,
                          Estimator& estimator, const VisitCurvePoint& visit);

}  // namespace sortie
