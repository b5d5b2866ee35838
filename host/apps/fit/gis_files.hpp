#pragma once

// A fit's files for spreadsheets, GIS programs and a handheld GPS, each by its name.

#include <map>
#include <string>
#include <vector>

#include "host/apps/fit/detections.hpp"
#include "host/layout/map/mine_map.hpp"

namespace sortie::fitting {

using NamedFiles = std::map<std::string, std::string>;

/// The ground that a place lies in, for its reader.
struct Standing {
  const layout::Ground& searched;
  bool confirmed_beyond;  // By the self-check.

  [[nodiscard]] const char* of(const layout::Place& place) const;
};

/// Where to look next. GPX and KML need a place on Earth.
NamedFiles next_files(const std::vector<layout::Place>& places, const Detections& detections,
                      const Standing& standing);
/// Each row as a line through its finds.
NamedFiles row_files(const layout::Explanation& explanation, const Detections& detections);
/// The expected mines, in cells of about `cell` metres.
NamedFiles density_files(const layout::MineMap& map, const Frame& frame, double cell);

}  // namespace sortie::fitting
