#pragma once

#include <array>
#include <string>
#include <vector>

#include "host/config/settings.hpp"
#include "host/model/plan.hpp"
#include "kernels/geometry/algebra.hpp"
#include "kernels/missions/area/scenario.hpp"

namespace sortie::area {

std::vector<std::string> leeway_classes();

/// The current, the wind and the leeway. Times are from the prior's.
class DriftModel {
 public:
  explicit DriftModel(const Settings& scenario);

  [[nodiscard]] bool moves() const;
  [[nodiscard]] bool has_leeway() const;
  /// How far the objects have moved by a time, on average.
  [[nodiscard]] Vec mean_shift(double seconds) const;
  [[nodiscard]] Drift tabulate(double delay, Tables& tables) const;

 private:
  struct Spell {
    double since;
    Vec current, wind;
  };

  /// The share of the downwind draws that are kept, and the mean of those.
  [[nodiscard]] std::pair<double, double> downwind_draws() const;

  std::vector<Spell> spells_;       // The first is since 0.
  std::array<double, 9> leeway_{};  // a, b and sd, for downwind, right and left.
};

}  // namespace sortie::area
