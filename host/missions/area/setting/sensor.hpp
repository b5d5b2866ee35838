#pragma once

#include <vector>

#include "host/config/settings.hpp"
#include "host/model/plan.hpp"
#include "kernels/missions/area/scenario.hpp"

namespace sortie::area {

/// The chance of detection in one pass, by its lateral range.
class LateralRangeCurve {
 public:
  explicit LateralRangeCurve(const Settings& scenario);

  [[nodiscard]] double pd_at(double range) const;
  [[nodiscard]] double sweep_width() const { return sweep_width_; }
  [[nodiscard]] double reach() const { return rows_.back().range; }
  [[nodiscard]] double greatest_pd() const;
  [[nodiscard]] double half_width() const { return sweep_width_ / (2 * greatest_pd()); }

  /// Fills in the curve's part of a kernel's sensor.
  void tabulate(Sensor& sensor, Tables& tables) const;

 private:
  struct Row {
    double range, pd;
  };

  static std::vector<Row> read_rows(const Settings& scenario);
  [[nodiscard]] double cube_area() const;

  std::vector<Row> rows_;  // From range 0. Two with one range are a step.
  double sweep_width_ = 0;
  bool is_inverse_cube_ = false;
};

}  // namespace sortie::area
