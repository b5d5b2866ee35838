#pragma once

// A user's files, as places on a plane.

#include <filesystem>
#include <string>
#include <vector>

#include "host/geo/crs.hpp"
#include "host/geo/region.hpp"

namespace sortie::fit {

inline constexpr std::size_t kLeastPoints = 6;
inline constexpr std::size_t kMostPoints = 10'000;

struct Reports {
  Crs crs;
  std::vector<Vec> positions;
  std::vector<std::string> origins;  // Such as "line 7", for each position.
  std::string note;                  // How the file was taken.
};

/// `columns` names x and then y, or is empty; so may `crs` be.
Reports read_reports(const std::filesystem::path& file, const std::vector<std::string>& columns,
                     const std::string& crs);

struct Detections {
  Frame frame;
  std::vector<Vec> points;  // In order of their places, so that the file's order does not count.
  std::vector<std::size_t> of_reports;  // The point that each report is of.
};

/// Merges reports that are too near each other to be of two mines.
Detections locate(const Reports& reports, double position_error);

/// From "xmin,ymin,xmax,ymax" in the user's coordinates, or a GeoJSON file of polygons.
Region read_region(const std::string& source, const Frame& frame);

}  // namespace sortie::fit
