#include "host/layout/map/canvas.hpp"

#include <algorithm>
#include <cmath>

namespace sortie::layout {
namespace {

constexpr double kPaintedReach = 4;  // In standard deviations.
/// A grid has at least this many cells to a Gaussian's narrowest standard deviation.
constexpr double kCellsPerDeviation = 2;

/// The whole numbers from 0 to `size` - 1 that lie within `reach` of `middle`: the first and last.
std::pair<int, int> within(double middle, double reach, Eigen::Index size) {
  const auto end = static_cast<double>(size);
  return {std::clamp(std::ceil(middle - reach), 0.0, end),
          std::clamp(std::floor(middle + reach), -1.0, end - 1)};
}

}  // namespace

void Canvas::add(Gaussian mine, double weight) {
  // Widened, so that the samples of a narrow one add up to its mass.
  mine.covariance += Matrix<2>::Identity() / 4;
  const double narrowest = std::sqrt(determinant(mine.covariance) / mine.covariance.trace());
  const int cell = 1 << std::clamp(std::ilogb(narrowest / kCellsPerDeviation), 0, 10);
  Layer& layer =
      layers_.try_emplace(cell, Layer::Zero(width_ / cell + 2, height_ / cell + 2)).first->second;
  const double peak = weight * mine.peak_density();
  const Vec mean = mine.mean / cell;
  const Matrix<2> covariance = mine.covariance / math::square(cell);
  const double variance = determinant(covariance) / covariance(1, 1);  // Of x, given y.
  const double bend = std::exp(-1 / variance);

  const auto [bottom, top] =
      within(mean.y(), kPaintedReach * std::sqrt(covariance(1, 1)), layer.cols());
  for (int y = bottom; y <= top; ++y) {
    const double square = math::square(y - mean.y()) / covariance(1, 1);
    const double middle = mean.x() + (y - mean.y()) * covariance(0, 1) / covariance(1, 1);
    const double reach = std::sqrt(std::max(math::square(kPaintedReach) - square, 0.0) * variance);
    const auto [first, last] = within(middle, reach, layer.rows());
    if (first > last) continue;
    // Along a row, the ratio of each value to the last changes by a constant factor.
    double value = peak * std::exp(-(square + math::square(first - middle) / variance) / 2);
    double ratio = std::exp(-(first - middle + 0.5) / variance);
    for (int x = first; x <= last; ++x) {
      layer(x, y) += value;
      value *= ratio;
      ratio *= bend;
    }
  }
}

std::vector<double> Canvas::row(int y) const {
  std::vector<double> sums(width_);
  for (const auto& [cell, layer] : layers_) {
    const double up = 1.0 * (y % cell) / cell;
    const Eigen::ArrayXd level = (1 - up) * layer.col(y / cell) + up * layer.col(y / cell + 1);
    for (int left = 0; left * cell < width_; ++left) {
      const double slope = (level(left + 1) - level(left)) / cell;
      for (int x = 0; x < std::min(cell, width_ - left * cell); ++x)
        sums[left * cell + x] += level(left) + x * slope;
    }
  }
  return sums;
}

}  // namespace sortie::layout
