#pragma once

#include <filesystem>
#include <vector>

namespace sortie {

/// Writes the report of one results folder, or one that compares several, and returns its path.
/// `out` may be empty. Throws InputError for a folder that is missing or damaged.
std::filesystem::path report_folders(const std::vector<std::filesystem::path>& folders,
                                     const std::filesystem::path& out);

}  // namespace sortie
