#pragma once

// A user's reports, as places on a plane.

#include <optional>
#include <vector>

#include "host/apps/fit/reports.hpp"

namespace sortie::fitting {

inline constexpr std::size_t kLeastPoints = 6;
inline constexpr std::size_t kMostPoints = 10'000;

struct Detections {
  Frame frame;
  std::vector<Vec> points;  // In order of their places, so that the file's order does not count.
  std::vector<std::size_t> of_reports;  // The point that each report is of.
  std::vector<std::string>
      names{};                // Of each point: the id of its first report, or else its origin.
  double rounding = 0;        // The longer side of a rounding cell, in metres.
  double position_error = 0;  // The user's, and that of the rounding.
};

/// Undoes the rounding's grid, and merges reports that are too near each other to be of two mines.
/// Unless a `rounding` is given, in metres, it is read from the positions.
Detections locate(const Reports& reports, double position_error,
                  std::optional<double> rounding = std::nullopt);

}  // namespace sortie::fitting
