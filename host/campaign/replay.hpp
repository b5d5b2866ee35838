#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>

#include "host/model/planner.hpp"

namespace sortie {

struct Replay {
  Json metrics;
  std::filesystem::path page;
  std::vector<std::filesystem::path> tracks{};
  std::filesystem::path unfound_map{};  // If its kind of mission has one.
};

/// Flies one mission of a results folder again, alone, and writes its trace, page, tracks and map
/// there. `which_case` is a case's index or its name.
Replay replay_mission(const std::filesystem::path& folder, const std::string& which_case,
                      std::uint64_t mission, const Planners& planners = {});

}  // namespace sortie
