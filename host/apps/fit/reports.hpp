#pragma once

// What a user reports: the positions of the finds, and regions of ground.

#include <array>
#include <span>
#include <string>
#include <vector>

#include "host/io/geo/frame.hpp"
#include "host/io/geo/region.hpp"
#include "host/io/places/places.hpp"

namespace sortie::fitting {

struct Reports : Places {
  /// The system that they are in, whether or not the file names it.
  [[nodiscard]] Crs system() const;
};

/// `columns`, `crs` and `where` are the options of those names, and may be empty.
Reports reports_in(const Source& source, const std::vector<std::string>& columns = {},
                   const std::string& crs = "", const std::vector<std::string>& where = {});
Reports read_reports(const std::filesystem::path& file, const std::vector<std::string>& columns,
                     const std::string& crs, const std::vector<std::string>& where);

/// From positions that came from no file.
Reports reports_at(std::span<const std::array<double, 2>> positions, const std::string& crs);

/// From "xmin,ymin,xmax,ymax" in the user's coordinates, a GIS file of polygons, or GeoJSON text.
Region read_region(const std::string& given, const Frame& frame);

}  // namespace sortie::fitting
