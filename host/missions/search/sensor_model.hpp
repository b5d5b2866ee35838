#pragma once

// A sensor as a study gives it: by equation (2), or by a measured curve. Distances are in cells.

#include <map>
#include <string>

#include "host/config/settings.hpp"
#include "host/missions/risk/fixed_plans.hpp"

namespace sortie::search {

struct SensorModel {
  double range = 0;
  double peak_accuracy = 0;
  std::map<double, Rates> curve{};  // Empty for equation (2).

  [[nodiscard]] bool is_measured() const { return !curve.empty(); }
  [[nodiscard]] Rates at(double distance) const;
  /// pd - pfa at a distance: how much likelier an object makes a yes.
  [[nodiscard]] double contrast_at(double distance) const;
  /// The highest contrast at up to `farthest`.
  [[nodiscard]] double peak_contrast(double farthest) const;
  /// The width of a sensor that has this one's peak contrast throughout, and as much in all.
  [[nodiscard]] double sweep_width() const;
  /// The nearest distance at which the contrast is this share of its peak up to `farthest`.
  [[nodiscard]] double nearest_with(double share, double farthest) const;
  /// The distance to look at a cell from, up to `farthest`. It is 0 unless it sees badly straight
  /// down.
  [[nodiscard]] double standoff(double farthest) const;
  bool operator==(const SensorModel&) const = default;
};

struct SensorPair {
  SensorModel truth, assumed;

  /// `section` is "search_sensor" or "classify_sensor".
  SensorPair(const Settings& scenario, const std::string& section, double cell_size);
};

}  // namespace sortie::search
