#pragma once

#include <filesystem>
#include <string>

#include "host/results/summary.hpp"

namespace sortie::cli {

/// The question, the tables and the verdicts of a study.
std::string terminal_summary(const Summary& summary);

std::string whereabouts(const std::filesystem::path& folder);

}  // namespace sortie::cli
