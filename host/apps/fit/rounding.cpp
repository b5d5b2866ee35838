#include "host/apps/fit/rounding.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "host/apps/fit/place_order.hpp"

namespace sortie::fitting {
namespace {

/// The coarsest digit that three quarters of the coordinates end on, since a few may be finer.
double last_digit(std::span<const Vec> positions) {
  constexpr int kMostDecimals = 9;
  for (int decimals = 0; decimals <= kMostDecimals; ++decimals) {
    const double scale = std::pow(10, decimals);
    Eigen::Index ending = 0;
    for (const Vec& position : positions)
      ending += ((position * scale).array().round() / scale == position.array()).count();
    if (4 * ending >= 3 * (2 * std::ssize(positions))) return 1 / scale;
  }
  return 0;
}

/// The gaps between the different values on one axis.
std::vector<double> gaps_on(std::span<const Vec> positions, int axis) {
  std::vector<double> gaps(positions.size());
  std::ranges::transform(positions, gaps.begin(), [&](const Vec& each) { return each(axis); });
  std::ranges::sort(gaps);
  std::adjacent_difference(gaps.begin(), gaps.end(), gaps.begin());
  gaps.erase(gaps.begin());
  std::erase(gaps, 0.0);
  return gaps;
}

/// The side of a square grid that the positions were rounded to before they were written, or 0.
double coarser_grid(std::span<const Vec> positions, double digit) {
  const std::array gaps{gaps_on(positions, 0), gaps_on(positions, 1)};
  if (gaps[0].empty() || gaps[1].empty()) return 0;
  const double side = std::ranges::min(gaps[0]);
  // A grid that is many digits wide need not be a whole number of them.
  const double slack = 1e-6 * side + (side > 10 * digit ? digit : 0);
  const auto is_whole = [&](double gap) {
    return std::abs(std::remainder(gap, side)) <= slack * (1 + gap / side);
  };
  if (std::abs(std::ranges::min(gaps[1]) - side) > 2 * slack) return 0;
  double cells = 1;
  for (const std::vector<double>& own : gaps) {
    if (!std::ranges::all_of(own, is_whole)) return 0;
    cells *= 1 + std::reduce(own.begin(), own.end()) / side;
  }
  // One find in nearly every cell, and never two, is a field that was laid on this very grid.
  std::vector<Vec> sorted(positions.begin(), positions.end());
  std::ranges::sort(sorted, comes_first);
  const bool has_repeats = std::ranges::adjacent_find(sorted) != sorted.end();
  return !has_repeats && static_cast<double>(positions.size()) > 0.8 * cells ? 0 : side;
}

}  // namespace

double rounding_of(std::span<const Vec> positions) {
  const double digit = last_digit(positions);
  return std::max(digit, coarser_grid(positions, digit));
}

void dither(std::vector<Vec>& places, const Matrix<2>& cell) {
  std::mt19937 random;
  for (const std::size_t index : order_of(places)) {
    for (const int axis : {0, 1})
      places[index] += (std::ldexp(random(), -32) - 0.5) * cell.col(axis);
  }
}

}  // namespace sortie::fitting
