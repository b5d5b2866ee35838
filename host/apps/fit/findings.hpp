#pragma once

#include "host/base/json.hpp"

namespace sortie::fitting {

/// What the rest of fit.json says, in sentences for the terminal and the report. Each has a `text`,
/// and whether it is a `warning`.
Json findings_of(const Json& fit, bool searched_is_given);

}  // namespace sortie::fitting
