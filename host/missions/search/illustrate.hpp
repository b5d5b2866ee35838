#pragma once

#include "host/config/settings.hpp"

namespace sortie::search {

/// Both sensors against distance, and the risk of the weakest look that may decide at the start.
Json illustrate(const Settings& scenario);

/// Its true and its assumed rates by distance, and its gate.
Json describe_sensor(const Settings& scenario, const std::string& section, double cell_size);

}  // namespace sortie::search
