#pragma once

#include "host/base/json.hpp"

namespace sortie {

/// The JSON Schema of a study, from the keys' declarations. It checks each key alone, and not
/// whether keys contradict each other.
Json study_schema();

}  // namespace sortie
