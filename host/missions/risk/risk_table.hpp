#pragma once

#include "host/model/plan.hpp"
#include "kernels/missions/search/belief/risk_table.hpp"

namespace sortie {

/// Tabulates the paper's rule over the given axes, into `tables`.
RiskTable build_risk_table(RiskTable::EvidenceAxis evidences, RiskTable::CostAxis costs,
                           int lookahead, Tables& tables);

}  // namespace sortie
