#include "host/stats/tally.hpp"

#include <algorithm>
#include <functional>

namespace sortie {

void Tally::add_rows(std::span<const double> metric_rows, std::span<const CurveSample> curve_rows) {
  const std::size_t rows = metric_rows.size() / metrics.size();
  missions += rows;
  for (std::size_t column = 0; column < metrics.size(); ++column) {
    for (std::size_t row = 0; row < rows; ++row)
      metrics[column].add(metric_rows[row * metrics.size() + column]);
  }
  for (std::size_t column = 0; column < curves.size(); ++column) {
    curves[column] = curves[column] + sum_column(&curve_rows[column], rows, curves.size());
  }
}

void Tally::add_curves(std::span<const CurveSums> sums) {
  std::ranges::transform(curves, sums, curves.begin(), std::plus());
}

void Tally::merge(const Tally& other) {
  missions += other.missions;
  for (std::size_t column = 0; column < metrics.size(); ++column)
    metrics[column].merge(other.metrics[column]);
  add_curves(other.curves);
}

}  // namespace sortie
