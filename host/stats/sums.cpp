#include "host/stats/sums.hpp"

#include <algorithm>

namespace sortie {

void Sums::add_differences(std::span<const double> rows, std::span<const double> baseline_rows) {
  const std::size_t width = differences.size();
  std::vector<double> gaps;
  for (std::size_t first = 0; width > 0 && first < rows.size(); first += gaps.size()) {
    gaps.resize(std::min(rows.size() - first, Distribution::kRowsAtOnce * width));
    std::ranges::transform(rows.subspan(first, gaps.size()), baseline_rows.subspan(first),
                           gaps.begin(), std::minus());
    for (std::size_t column = 0; column < width; ++column)
      differences[column].add_column(gaps, width, column);
  }
}

void Sums::merge(const Sums& other) {
  if (tally.missions == 0) {
    tally = other.tally;
  } else if (other.tally.missions > 0) {
    tally.merge(other.tally);
  }
  differences.resize(std::max(differences.size(), other.differences.size()));
  for (std::size_t column = 0; column < other.differences.size(); ++column)
    differences[column].merge(other.differences[column]);
}

void Sums::write(ByteWriter& bytes) const {
  bytes.tally(tally);
  bytes.number(differences.size());
  for (const Distribution& distribution : differences) bytes.distribution(distribution);
}

Sums Sums::read(ByteReader& bytes) {
  Sums sums{.tally = bytes.tally()};
  sums.differences.resize(bytes.size());
  for (Distribution& distribution : sums.differences) distribution = bytes.distribution();
  return sums;
}

}  // namespace sortie
