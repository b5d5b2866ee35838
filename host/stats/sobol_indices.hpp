#pragma once

// Sobol indices by the estimators of Saltelli et al. (2010): theirs for the first order, and
// Jansen's for the total. Every product pairs one half of a point's missions with the other, so
// that the simulation's noise adds nothing to any variance.

#include <optional>
#include <vector>

#include "host/stats/intervals.hpp"
#include "host/stats/sampled.hpp"

namespace sortie {

struct SobolIndex {
  double value = 0;
  Interval ci95;
};

struct SobolIndices {
  SobolIndex first_order, total;
};

/// For each input. Each row of `halves` has two means for matrix A, for A with each input from B,
/// and for B. Nothing, unless the inputs move the metric by more than its noise can hide.
std::optional<std::vector<SobolIndices>> sobol_indices(const PointMeans& halves);

}  // namespace sortie
