#pragma once

#include "host/mission/plan.hpp"
#include "host/study/settings.hpp"

namespace sortie::guided {

/// The `search` scenario of its vehicle, on a square of `side` cells.
Settings search_scenario(const Settings& scenario, int side);

Plan prepare(const Settings& scenario);

}  // namespace sortie::guided
