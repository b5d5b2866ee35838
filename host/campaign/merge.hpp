#pragma once

#include <filesystem>
#include <vector>

#include "host/base/json.hpp"

namespace sortie {

/// Joins the folders of all of a campaign's shards into `out`, which then is as one run would have
/// left it. Throws InputError for a gap, an overlap or a stranger. Returns the answer.
Json merge_shards(const std::vector<std::filesystem::path>& folders,
                  const std::filesystem::path& out, bool overwrite);

}  // namespace sortie
