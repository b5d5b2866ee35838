#pragma once

// The parts of fit.json.

#include "host/apps/fit/detections.hpp"
#include "host/base/json.hpp"
#include "host/layout/map/mine_map.hpp"

namespace sortie::fitting {

inline constexpr const char* kNotice =
    "An order of priority for the search. It is never evidence that any ground is clear.";

/// The verdict, the main piece with its standard errors, all pieces, and the rival explanations.
Json describe_layout(const layout::Survey& survey, const layout::Layout& layout,
                     const Frame& frame);
/// Where on Earth the middle of the finds is, if that is known.
Json describe_site(const Frame& frame);
Json describe_points(const Reports& reports, const Detections& detections,
                     const layout::Layout& layout);
Json describe_place(const layout::Place& place, const Frame& frame, const char* ground);

}  // namespace sortie::fitting
