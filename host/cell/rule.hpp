#pragma once

#include <memory>

#include "host/risk/stopping_rule.hpp"
#include "host/study/settings.hpp"

namespace sortie::cell {

/// The rule that a `cell` scenario names.
std::unique_ptr<StoppingRule> stopping_rule(const Settings& scenario);

}  // namespace sortie::cell
