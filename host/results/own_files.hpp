#pragma once

// Tells the files that Sortie wrote from a user's own of the same names, by how they begin. That
// needs no list, so it also holds for folders that were copied, or whose run was killed.

#include <filesystem>
#include <span>

namespace sortie {

/// False if there is no such file, or if Sortie writes none of that name.
bool is_own_file(const std::filesystem::path& path);

/// Whether `path` is one of `inputs`, under any name.
bool is_among(const std::filesystem::path& path, std::span<const std::filesystem::path> inputs);

/// Throws InputError if writing `path` would replace an input, or anything that Sortie did not
/// write.
void check_replaceable(const std::filesystem::path& path,
                       std::span<const std::filesystem::path> inputs = {});

}  // namespace sortie
