#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>

#include "host/base/json.hpp"

namespace sortie {

struct Replay {
  Json metrics;
  std::filesystem::path page;
  std::vector<std::filesystem::path> tracks{};
  std::filesystem::path unfound_map{};  // If its kind of mission has one.
};

/// Flies one mission of a results folder again, alone, and writes its trace, page, tracks and map
/// there.
Replay replay_mission(const std::filesystem::path& folder, std::uint64_t case_index,
                      std::uint64_t mission);

}  // namespace sortie
