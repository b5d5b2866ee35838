#pragma once

#include "host/mission/plan.hpp"
#include "host/study/settings.hpp"

namespace sortie::search {

/// Checks a scenario's keys against each other, and derives the kernel's parameters and tables.
Plan prepare(const Settings& scenario);

}  // namespace sortie::search
