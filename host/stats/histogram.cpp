#include "host/stats/histogram.hpp"

#include <algorithm>
#include <cmath>

namespace sortie {

Histogram histogram_of(const Distribution& distribution) {
  constexpr double kMostBars = 48;
  constexpr double kWidestLinearRatio = 1000;  // Values further apart get a logarithmic axis.
  const std::vector<BinSummary> bins = distribution.bins();
  if (bins.empty()) return {};
  Histogram histogram{.logarithmic = bins.front().least > 0 &&
                                     bins.back().most > kWidestLinearRatio * bins.front().least,
                      .whole = std::ranges::all_of(bins, [](const BinSummary& bin) {
                        return bin.least == std::floor(bin.least) &&
                               bin.most == std::floor(bin.most);
                      })};
  const auto place = [&](const BinSummary& bin) {
    return histogram.logarithmic ? std::logb(bin.mean) : bin.mean;
  };
  const double low = place(bins.front());
  const double high = place(bins.back());
  const double finest = histogram.logarithmic || histogram.whole ? 1 : 0x1p-1000;
  const double widest_bin = std::ldexp(std::max(-low, high), kResidualBits - 53);
  histogram.width =
      std::exp2(std::ceil(std::log2(std::max({(high - low) / kMostBars, widest_bin, finest}))));
  histogram.first = std::floor(low / histogram.width) * histogram.width;
  for (const BinSummary& bin : bins) {
    histogram.counts.resize(
        static_cast<std::size_t>((place(bin) - histogram.first) / histogram.width) + 1);
    histogram.counts.back() += bin.count;
  }
  return histogram;
}

}  // namespace sortie
