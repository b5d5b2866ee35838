#include "host/stats/sums.hpp"

#include <algorithm>

namespace sortie {
namespace {

/// Added to the number of differences, it says that SampledSums follow them.
constexpr std::uint64_t kSampledFlag = 1 << 12;

}  // namespace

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
  if (other.sampled) (sampled ? *sampled : sampled.emplace()).merge(*other.sampled);
}

void Sums::write(ByteWriter& bytes) const {
  bytes.tally(tally);
  bytes.number(differences.size() + (sampled ? kSampledFlag : 0));
  for (const Distribution& distribution : differences) bytes.distribution(distribution);
  if (sampled) sampled->write(bytes);
}

Sums Sums::read(ByteReader& bytes) {
  Sums sums{.tally = bytes.tally()};
  const std::uint64_t flagged_count = bytes.number();
  sums.differences.resize(flagged_count % kSampledFlag);
  for (Distribution& distribution : sums.differences) distribution = bytes.distribution();
  if (flagged_count >= kSampledFlag) sums.sampled = SampledSums::read(bytes);
  return sums;
}

}  // namespace sortie
