#pragma once

// A fit's files for spreadsheets and GIS.

#include <string>
#include <vector>

#include "host/apps/fit/mine_map.hpp"
#include "host/io/geo/crs.hpp"

namespace sortie::fitting {

/// The ground that a place lies in, for its reader.
struct Standing {
  const Window& searched;
  bool confirmed_beyond;  // By the self-check.

  [[nodiscard]] const char* of(const PredictedMine& place) const;
};

std::string next_csv(const std::vector<PredictedMine>& places, const Frame& frame,
                     const Standing& standing);
std::string next_geojson(const std::vector<PredictedMine>& places, const Frame& frame,
                         const Standing& standing);
/// An ESRI ASCII grid.
std::string density_asc(const Raster& raster);
/// GDAL's side file, which is where a grid can carry the notice.
std::string density_notice();

}  // namespace sortie::fitting
