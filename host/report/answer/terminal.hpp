#pragma once

#include <filesystem>
#include <string>

#include "host/base/json.hpp"

namespace sortie {

/// The question, the sentences and the table of an Answer.
std::string answer_text(const Json& answer);

std::string whereabouts(const std::filesystem::path& folder);

}  // namespace sortie
