#pragma once

#include <memory>

#include "host/config/settings.hpp"
#include "host/missions/risk/stopping_rule.hpp"

namespace sortie::cell {

/// The envelope of the rule that a `cell` scenario names.
std::unique_ptr<RiskEnvelope> risk_envelope(const Settings& scenario);

/// When a `cell` mission stops, and what it then says, in log-odds.
struct Test {
  Thresholds looking;
  double present_above;
};
Test test_of(const Settings& scenario);

inline constexpr int kEnvelopeSteps = 200;

/// Its thresholds, its envelope at evenly spaced priors, and the lines that form it there.
Json describe_risk(const Settings& scenario);

}  // namespace sortie::cell
