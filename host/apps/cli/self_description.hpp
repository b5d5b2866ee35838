#pragma once

// Made from the commands' own declarations, so neither can fall behind them.

#include <CLI/CLI.hpp>
#include <string>

namespace sortie::cli {

std::string manual_page(const CLI::App& app);
std::string completion_script(const CLI::App& app);

}  // namespace sortie::cli
