#pragma once

#include "host/mission/plan.hpp"
#include "host/study/settings.hpp"

namespace sortie::minefield {

/// Checks the keys against each other, and sizes the workspace for the largest field.
Plan prepare(const Settings& settings);

}  // namespace sortie::minefield
