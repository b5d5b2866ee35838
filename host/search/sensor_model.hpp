#pragma once

// A sensor as a study gives it: by equation (2), or by a measured curve. Distances are in cells.

#include <map>
#include <string>

#include "host/risk/fixed_plans.hpp"
#include "host/study/settings.hpp"

namespace sortie::search {

struct SensorModel {
  double range = 0;
  double peak_accuracy = 0;
  std::map<double, Rates> curve{};  // Empty for equation (2).

  [[nodiscard]] bool is_measured() const { return !curve.empty(); }
  [[nodiscard]] Rates at(double distance) const;
  bool operator==(const SensorModel&) const = default;
};

struct SensorPair {
  SensorModel truth, assumed;

  /// `section` is "search_sensor" or "classify_sensor".
  SensorPair(const Settings& scenario, const std::string& section, double cell_size);
};

}  // namespace sortie::search
