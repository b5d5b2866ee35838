#pragma once

// A fit's files for spreadsheets and GIS.

#include <string>
#include <vector>

#include "host/io/geo/crs.hpp"
#include "host/layout/map/raster.hpp"

namespace sortie::fitting {

/// The ground that a place lies in, for its reader.
struct Standing {
  const layout::Ground& searched;
  bool confirmed_beyond;  // By the self-check.

  [[nodiscard]] const char* of(const layout::Place& place) const;
};

std::string next_csv(const std::vector<layout::Place>& places, const Frame& frame,
                     const Standing& standing);
std::string next_geojson(const std::vector<layout::Place>& places, const Frame& frame,
                         const Standing& standing);
/// An ESRI ASCII grid.
std::string density_asc(const layout::Raster& raster);
/// GDAL's side file, which is where a grid can carry the notice.
std::string density_notice();

}  // namespace sortie::fitting
