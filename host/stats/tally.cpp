#include "host/stats/tally.hpp"

#include <cassert>

namespace sortie {

void Tally::add_rows(std::uint64_t first, std::span<const double> metric_rows,
                     std::span<const CurveSample> curve_rows) {
  const std::size_t rows = metric_rows.size() / metrics.size();
  missions += rows;
  for (std::size_t column = 0; column < metrics.size(); ++column) {
    const auto value_at = [&](std::size_t row) {
      return metric_rows[row * metrics.size() + column];
    };
    metrics[column].add_all(rows, value_at);
    for (std::size_t row = 0; row < rows; ++row) extremes[column].offer(value_at(row), first + row);
  }
  for (std::size_t column = 0; column < curves.size(); ++column) {
    CurveSums sums = curves[column];
    for (std::size_t row = 0; row < rows; ++row)
      sums = sums + CurveSums::of(curve_rows[row * curves.size() + column]);
    curves[column] = sums;
  }
}

void Tally::merge(const Tally& other) {
  assert(other.metrics.size() == metrics.size() && other.curves.size() == curves.size());
  missions += other.missions;
  for (std::size_t column = 0; column < metrics.size(); ++column)
    metrics[column].merge(other.metrics[column]);
  add_each(extremes, other.extremes);
  add_each(curves, other.curves);
}

}  // namespace sortie
