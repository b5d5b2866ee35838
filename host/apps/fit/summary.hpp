#pragma once

// The parts of fit.json.

#include "host/apps/fit/detections.hpp"
#include "host/apps/fit/mine_map.hpp"
#include "host/base/json.hpp"

namespace sortie::fitting {

inline constexpr const char* kNotice =
    "An order of priority for the search. It is never evidence that any ground is clear.";

/// The verdict, and the best fit with its standard errors and its rivals.
Json describe_finding(const Question& question, const Solution& solution, const Frame& frame);
Json describe_points(const Reports& reports, const Detections& detections,
                     const Solution& solution);
Json describe_place(const PredictedMine& place, const Frame& frame);
/// The scores of the starts, under the best fit's noise.
Json describe_starts(const Question& question, const Solution& solution);

}  // namespace sortie::fitting
