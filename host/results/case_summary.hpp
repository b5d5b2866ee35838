#pragma once

#include <string_view>

#include "host/stats/tally.hpp"
#include "host/study/study.hpp"

namespace sortie {

/// One of the `cases` of summary.json.
Json summarize_case(const Study& study, const Case& each, const Tally& tally,
                    std::string_view stop_reason, Estimator& estimator);

}  // namespace sortie
