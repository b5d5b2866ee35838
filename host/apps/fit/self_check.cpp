#include "host/apps/fit/self_check.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "host/apps/fit/detections.hpp"
#include "host/base/parallel.hpp"
#include "host/base/rounding.hpp"
#include "host/layout/map/raster.hpp"

namespace sortie::fitting {
namespace {

// To pass, the ellipses hold at least this share of the hidden finds, on at most this of the
// ground.
constexpr double kLeastShareHit = 0.85;
constexpr double kMostCover = 0.6;
constexpr double kPadding = 0.5;  // Of the finds' hull, in typical distances.
constexpr std::array kSides{"west", "east", "south", "north"};

/// Sums over hidden finds, so that sides can be added up.
struct Tally {
  int hidden = 0, hit = 0;
  double cover = 0;  // The share of the ground that ellipses cover, once for each find.
  double bits = 0;   // log2 of the map at a find over its mean.

  void operator+=(const Tally& other) {
    *this = {hidden + other.hidden, hit + other.hit, cover + other.cover, bits + other.bits};
  }
  [[nodiscard]] Json describe() const {
    return {{"hidden", hidden},
            {"hit", hit},
            {"cover", to_digits(cover / std::max(hidden, 1), 3)},
            {"gain_bits", to_digits(bits / std::max(hidden, 1), 3)}};
  }
};

int count_in_ellipses(const std::vector<Vec>& points, const std::vector<layout::Place>& places) {
  const double rim = chi_square_holding(layout::kEllipseShare);
  return static_cast<int>(std::ranges::count_if(points, [&](const Vec& point) {
    return std::ranges::any_of(places, [&](const layout::Place& place) {
      return (point - place.mine.mean).squaredNorm() <= rim * place.mine.covariance.trace() &&
             place.mine.chi_square(point) <= rim;
    });
  }));
}

Tally tally_of(const layout::MineMap& map, const std::vector<Vec>& hidden) {
  constexpr double kMostCells = 2e5;
  constexpr std::size_t kCoverSamples = 1000;
  // The raster lies along the ground's longest edge, so that narrow ground still gets fine cells.
  const Edge longest = std::ranges::max(map.area().boundary().edges(), {}, [](const Edge& edge) {
    return (edge.to - edge.from).squaredNorm();
  });
  const Vec axis = (longest.to - longest.from).normalized();
  const layout::Projection turned{
      .from_plane = [&](const Vec& place) { return into_frame(axis, place); },
      .to_plane = [&](const Vec& position) { return from_frame(axis, position); }};
  const layout::Raster raster = raster_of(map, turned, map.survey().scale / 16, kMostCells);

  std::vector<std::size_t> cells;
  double mean = 0;
  for (std::size_t cell = 0; cell < raster.counts.size(); ++cell) {
    if (std::isnan(raster.counts[cell])) continue;
    cells.push_back(cell);
    mean += (raster.counts[cell] - mean) / static_cast<double>(cells.size());
  }
  std::vector<Vec> samples;
  for (std::size_t k = 0; k < kCoverSamples && !cells.empty(); ++k) {
    const double share = std::fmod(static_cast<double>(k) * std::numbers::phi, 1);
    samples.push_back(
        turned.to_plane(raster.centre(cells[static_cast<std::size_t>(share * cells.size())])));
  }

  Tally tally{.hidden = static_cast<int>(hidden.size()),
              .hit = count_in_ellipses(hidden, map.places())};
  tally.cover = 1.0 * tally.hidden * count_in_ellipses(samples, map.places()) / kCoverSamples;
  for (const Vec& find : hidden) {
    if (const double ratio = raster.count_at(turned.from_plane(find)) / mean; ratio > 0)
      tally.bits += std::log2(ratio);
  }
  return tally;
}

Tally hide_side(const layout::Survey& survey, const layout::Ground& ground, std::size_t side,
                cpu::Isa isa) {
  const auto axis = static_cast<int>(side / 2);
  const bool hides_low = side % 2 == 0;
  const Window finds = ground.box().padded(-kPadding * survey.scale);
  const double cut = std::lerp(finds.low(axis), finds.high(axis), hides_low ? 1.0 / 3 : 2.0 / 3);
  std::vector<Vec> kept;
  std::vector<Vec> hidden;
  std::ranges::partition_copy(
      survey.finds, std::back_inserter(hidden), std::back_inserter(kept),
      [&](const Vec& find) { return hides_low ? find(axis) < cut : find(axis) > cut; });

  const auto part_of = [&](const layout::Ground& whole, bool is_low) {
    Window half = whole.box().padded(1);
    (is_low ? half.high : half.low)(axis) = cut;
    return half.low(axis) < half.high(axis) ? overlap_of(whole.region(), region_of(half))
                                            : Region();
  };
  const Tally blind{.hidden = static_cast<int>(hidden.size())};
  const Region hidden_ground = part_of(ground, hides_low);
  if (kept.size() < kLeastPoints || hidden.empty() || hidden_ground.empty()) return blind;
  const layout::Survey rest(
      kept, survey.known,
      survey.searched_is_given ? part_of(survey.searched, !hides_low) : Region(),
      part_of(survey.cleared, !hides_low));
  const layout::Layout refit = find_layout(rest, isa);
  if (!refit.has_rows()) return blind;
  return tally_of(layout::MineMap(rest, refit, hidden_ground), hidden);
}

}  // namespace

Json self_check(const layout::Survey& survey, cpu::Isa isa, unsigned threads) {
  const layout::Ground ground(survey.hull(kPadding));
  std::array<Tally, kSides.size()> tallies;
  in_ordered_runs(
      tallies.size(), threads,
      [&](Indices run) {
        for (const std::size_t side : run) tallies.at(side) = hide_side(survey, ground, side, isa);
        return 0;
      },
      [](int /*nothing*/) {});

  Tally all;
  Json sides;
  for (std::size_t side = 0; side < kSides.size(); ++side) {
    all += tallies.at(side);
    sides.emplace_back(Json{{"side", kSides.at(side)}}).update(tallies.at(side).describe());
  }
  Json json{{"passed", all.hit > 0 && all.hit >= kLeastShareHit * all.hidden &&
                           all.cover <= kMostCover * all.hidden}};
  json.update(all.describe());
  json["sides"] = sides;
  return json;
}

}  // namespace sortie::fitting
