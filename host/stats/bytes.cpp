#include "host/stats/bytes.hpp"

#include <bit>

namespace sortie {

// Many doubles here are round, so their bytes are reversed to put the zeros on top.
void ByteWriter::real(double value) { number(std::byteswap(same_bits<std::uint64_t>(value))); }
double ByteReader::real() { return same_bits<double>(std::byteswap(number())); }

void ByteWriter::distribution(const Distribution& distribution) {
  number(distribution.sums().size());
  for (const auto& [bin, sums] : distribution.sums()) {
    number(bin + kFirstAbsentBin);
    number(sums.count);
    number(sums.least);
    number(sums.most - sums.least);
    if (sums.most == sums.least) continue;  // The rest follows.
    number(sums.residuals);
    number(sums.squares);
  }
}

Distribution ByteReader::distribution() {
  Distribution distribution;
  for (std::size_t bins = size(); bins > 0; --bins) {
    const auto bin = static_cast<Bin>(number() - kFirstAbsentBin);
    BinSums sums;
    sums.count = number();
    sums.least = number();
    sums.most = sums.least + number();
    sums.residuals = sums.most == sums.least ? Uint128{sums.least} * sums.count : wide_number();
    sums.squares = sums.most == sums.least ? sums.residuals * sums.least : wide_number();
    distribution.add(bin, sums);
  }
  return distribution;
}

void ByteWriter::tally(const Tally& tally) {
  number(tally.metrics.size());
  number(tally.curves.size());
  number(tally.missions);
  for (const Distribution& metric : tally.metrics) distribution(metric);
  for (const Extremes& extremes : tally.extremes) {
    for (const Podium* podium : {&extremes.highest, &extremes.lowest}) {
      for (const Ranked& place : podium->places) {
        real(place.score);
        number(place.mission);
      }
    }
  }
  for (const CurveSums& sums : tally.curves) {
    number(sums.samples);
    if (sums.samples == 0) continue;
    number(sums.squares);
    number(sums.square_overflows);
  }
}

Tally ByteReader::tally() {
  const std::size_t metrics = size();
  Tally tally(metrics, size());
  tally.missions = number();
  for (Distribution& metric : tally.metrics) metric = distribution();
  for (Extremes& extremes : tally.extremes) {
    for (Podium* podium : {&extremes.highest, &extremes.lowest}) {
      for (Ranked& place : podium->places) place = {.score = real(), .mission = number()};
    }
  }
  for (CurveSums& sums : tally.curves) {
    const Uint128 samples = wide_number();
    if (samples != 0)
      sums = {.samples = samples, .squares = wide_number(), .square_overflows = number()};
  }
  return tally;
}

}  // namespace sortie
