#pragma once

#include "host/study/settings.hpp"

namespace sortie::search {

/// Both sensors against distance, and the risk of the weakest look that may decide at the start.
Json illustrate(const Settings& scenario);

}  // namespace sortie::search
