#pragma once

// A user's files, as places on a plane.

#include <array>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "host/io/geo/crs.hpp"
#include "host/io/geo/region.hpp"

namespace sortie::fitting {

inline constexpr std::size_t kLeastPoints = 6;
inline constexpr std::size_t kMostPoints = 10'000;

struct Reports {
  Crs crs;
  std::vector<Vec> positions;
  std::vector<std::string> origins;  // Such as "line 7", for each position.
  std::string note;                  // How the file was taken.
};

/// From a table or GeoJSON. `columns` names x and then y, or is empty; so may `crs` be.
Reports reports_in(std::string_view text, const std::vector<std::string>& columns,
                   const std::string& crs);
Reports read_reports(const std::filesystem::path& file, const std::vector<std::string>& columns,
                     const std::string& crs);

/// From positions that came from no file.
Reports reports_at(std::span<const std::array<double, 2>> positions, const std::string& crs);

struct Detections {
  Frame frame;
  std::vector<Vec> points;  // In order of their places, so that the file's order does not count.
  std::vector<std::size_t> of_reports;  // The point that each report is of.
  double rounding = 0;                  // The longer side of a rounding cell, in metres.
  double position_error = 0;            // The user's, and that of the rounding.
};

/// Undoes the rounding's grid, and merges reports that are too near each other to be of two mines.
/// Unless a `rounding` is given, in metres, it is read from the positions.
Detections locate(const Reports& reports, double position_error,
                  std::optional<double> rounding = std::nullopt);

/// From "xmin,ymin,xmax,ymax" in the user's coordinates, or GeoJSON polygons or their file.
Region read_region(const std::string& source, const Frame& frame);

}  // namespace sortie::fitting
