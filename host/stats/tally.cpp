#include "host/stats/tally.hpp"

#include <algorithm>
#include <cassert>
#include <ranges>

namespace sortie {
namespace {

/// It stops once not even the rows' `best` score would place, which is mostly at once.
template <class ScoreAt>
void offer_rows(Podium& podium, std::uint64_t first, std::size_t count, double best,
                const ScoreAt& score_at) {
  for (std::size_t row = 0; row < count && podium.takes({.score = best, .mission = first + row});
       ++row)
    podium.offer({.score = score_at(row), .mission = first + row});
}

}  // namespace

void Tally::add_metrics(std::uint64_t first, std::span<const double> rows) {
  const std::size_t width = metrics.size();
  missions += rows.size() / width;
  for (const std::span some : rows | std::views::chunk(Distribution::kRowsAtOnce * width)) {
    for (std::size_t column = 0; column < width; ++column) {
      const auto [least, most] = metrics[column].add_column(some, width, column);
      const auto value_at = [&](std::size_t row) { return some[row * width + column]; };
      const std::size_t count = some.size() / width;
      offer_rows(extremes[column].highest, first, count, most, value_at);
      offer_rows(extremes[column].lowest, first, count, -least,
                 [&](std::size_t row) { return -value_at(row); });
    }
    first += Distribution::kRowsAtOnce;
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
