#pragma once

#include <nlohmann/json.hpp>

namespace sortie {

/// Keeps keys in the order written.
using Json = nlohmann::ordered_json;

}  // namespace sortie
