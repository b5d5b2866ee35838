#pragma once

// The results that depend on the study alone: the same bytes on any machine.

#include <string>

#include "host/stats/tally.hpp"
#include "host/study/study.hpp"

namespace sortie {

/// summary.json.
Json summarize(const Study& study, const Tally& tally);

/// summary.csv.
std::string summary_table(const Json& summary);

/// curves.csv.
std::string curves_table(const MissionKind& kind, const Plan& plan, const Tally& tally);

}  // namespace sortie
