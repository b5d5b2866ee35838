#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>

#include "host/base/json.hpp"

namespace sortie {

struct Replay {
  Json metrics;
  std::filesystem::path page;
};

/// Flies one mission of a results folder again, alone, and writes its trace and its page there.
Replay replay_mission(const std::filesystem::path& folder, std::uint64_t case_index,
                      std::uint64_t mission);

}  // namespace sortie
