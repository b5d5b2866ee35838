#pragma once

#include "host/config/settings.hpp"
#include "host/model/plan.hpp"

namespace sortie::search {

/// It flies on the paper's own kernel where that suffices, which is faster.
Plan prepare(const Settings& scenario);

/// The same mission on the general kernel, always.
Plan prepare_real(const Settings& scenario);

}  // namespace sortie::search
