#pragma once

#include <string>

#include "host/json.hpp"

namespace sortie::cli {

/// The question and the table of a summary.json.
std::string terminal_summary(const Json& summary);

}  // namespace sortie::cli
