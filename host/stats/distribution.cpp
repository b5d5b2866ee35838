#include "host/stats/distribution.hpp"

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <cstdlib>

namespace sortie {
namespace {

BinSummary summarize(Bin bin, const BinSums& sums) {
  using boost::multiprecision::uint256_t;
  const auto value_at = [&](std::uint64_t residual) {
    return same_bits<double>(static_cast<std::uint64_t>(std::abs(bin)) << kResidualBits | residual);
  };
  const double unit = value_at(1) - value_at(0);
  const auto count = static_cast<double>(sums.count);
  const auto above_least = static_cast<double>(sums.residuals - Uint128{sums.least} * sums.count);
  const uint256_t spread =
      uint256_t(sums.squares) * sums.count - uint256_t(sums.residuals) * sums.residuals;

  const double least = value_at(sums.least);
  const double most = value_at(sums.most);
  const double mean = least + above_least / count * unit;
  const double scatter = spread.convert_to<double>() / count * unit * unit;
  if (bin < 0)
    return {.count = sums.count, .least = -most, .most = -least, .mean = -mean, .scatter = scatter};
  return {.count = sums.count, .least = least, .most = most, .mean = mean, .scatter = scatter};
}

}  // namespace

void Distribution::grow() {
  places_.assign(std::max(2 * places_.size(), 4UZ), 0);
  for (std::uint32_t place = 0; const auto& [bin, sums] : bins_) places_[slot_of(bin)] = ++place;
}

BinSums Distribution::sums_of(Bin bin) const {
  const std::uint32_t place = bins_.empty() ? 0 : places_[slot_of(bin)];
  return place == 0 ? BinSums() : bins_[place - 1].second;
}

bool Distribution::operator==(const Distribution& other) const {
  return bins_.size() == other.bins_.size() && std::ranges::all_of(bins_, [&](const auto& each) {
           return other.sums_of(each.first) == each.second;
         });
}

void Distribution::merge(const Distribution& other) {
  for (const auto& [bin, sums] : other.bins_) add(bin, sums);
}

std::vector<BinSummary> Distribution::bins() const {
  std::vector<BinSummary> bins;
  bins.reserve(bins_.size());
  for (const auto& [bin, sums] : bins_) bins.push_back(summarize(bin, sums));
  std::ranges::sort(bins, {}, &BinSummary::least);
  return bins;
}

}  // namespace sortie
