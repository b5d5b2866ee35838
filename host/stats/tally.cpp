#include "host/stats/tally.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace sortie {

void Tally::add_metrics(std::uint64_t first, std::span<const double> rows) {
  struct Column {
    Repeats repeats;
    double least = HUGE_VAL, most = -HUGE_VAL;
  };
  const std::size_t width = metrics.size();
  std::vector<Column> columns(width);
  const auto adding_to = [&](std::size_t column) {
    return [&own = columns[column], &distribution = metrics[column]](double value,
                                                                     std::uint32_t count) {
      distribution.add(bin_of(value), BinSums::of(value, count));
      own.least = std::min(own.least, value);
      own.most = std::max(own.most, value);
    };
  };
  for (std::size_t row = 0; row < rows.size(); row += width) {
    for (std::size_t column = 0; column < width; ++column)
      columns[column].repeats.take(rows[row + column], adding_to(column));
  }
  missions += rows.size() / width;
  for (std::size_t column = 0; column < width; ++column) {
    columns[column].repeats.finish(adding_to(column));
    // After the first few batches, hardly any holds an extreme.
    if (!extremes[column].may_take(columns[column].least, columns[column].most, first)) continue;
    for (std::size_t row = 0; row * width < rows.size(); ++row)
      extremes[column].offer(rows[row * width + column], first + row);
  }
}

void Tally::add_curves(std::span<const CurveSample> rows) {
  for (std::size_t column = 0; column < curves.size(); ++column) {
    CurveSums sums = curves[column];
    for (std::size_t index = column; index < rows.size(); index += curves.size())
      sums = sums + CurveSums::of(rows[index]);
    curves[column] = sums;
  }
}

void Tally::add_curve_sums(std::span<const CurveSample> words) {
  const std::span sums(reinterpret_cast<const CurveSums*>(words.data()),
                       words.size() / kWordsOfCurveSums);
  for (std::size_t first = 0; first < sums.size(); first += curves.size())
    add_each(curves, sums.subspan(first));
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
