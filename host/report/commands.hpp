#pragma once

// Commands for a reader to copy.

#include <string>

#include "host/study/study.hpp"

namespace sortie {

/// Quoted if a shell would otherwise change it.
std::string shell_word(const std::string& text);

/// The command that flies a study again: of a bundled one if it can be, and else of study.json.
std::string repeating_command(const Study& study);

}  // namespace sortie
