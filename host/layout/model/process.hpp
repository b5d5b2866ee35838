#pragma once

// The Gaussian process of a piece's displacements from its trend. The trend and σ² are integrated
// out exactly, and the ratios a and b are summed over their levels.

#include <array>
#include <span>
#include <vector>

#include "host/layout/model/covariance.hpp"

namespace sortie::layout {

/// One pair of ratios, with its posterior weight and its expected σ² in square metres.
struct NoiseModel {
  Ratios ratios;
  double weight, placement_variance;
};

/// Along and across the rows, in metres.
struct Displacement {
  Vec mean, variance;
};

class Process {
 public:
  struct Data {
    Kind kind;
    std::vector<Site> sites;
    std::vector<Vec> displacements;
    int starts, steps;   // How many of each the trend has.
    double step;         // In metres.
    double least_error;  // A floor on σ, in metres.
  };

  explicit Process(Data data);

  /// ln p(positions), where the trend has a flat prior of density 1 in metres.
  [[nodiscard]] double log_evidence() const { return log_evidence_; }
  /// The likeliest first.
  [[nodiscard]] const std::vector<NoiseModel>& posterior(Axis axis) const {
    return posteriors_.at(axis);
  }
  /// Kriging, averaged over the likeliest noise models.
  [[nodiscard]] std::vector<Displacement> predict(const std::vector<Site>& sites) const;

 private:
  Data data_;
  double log_evidence_ = 0;
  std::array<std::vector<NoiseModel>, 2> posteriors_;
};

}  // namespace sortie::layout
