#include "host/apps/fit/hold_out.hpp"

#include <algorithm>
#include <array>

#include "host/apps/fit/detections.hpp"
#include "host/apps/fit/mine_map.hpp"
#include "host/base/parallel.hpp"

namespace sortie::fitting {
namespace {

constexpr double kLeastShareHit = 0.85;
constexpr std::array kSides{"west", "east", "south", "north"};

Json hide_side(const Question& question, const Solution& solution, std::size_t side, cpu::Isa isa) {
  const std::vector<Vec>& points = question.points();
  const auto outwards = [&](const Vec& point) {
    return (side % 2 == 0 ? -1 : 1) * point(static_cast<int>(side / 2));
  };
  const auto [nearest, farthest] = std::ranges::minmax(points, {}, outwards);
  const double edge = (outwards(nearest) + 2 * outwards(farthest)) / 3;
  std::vector<Vec> kept;
  std::vector<Vec> hidden;
  for (std::size_t index = 0; index < points.size(); ++index) {
    if (outwards(points[index]) <= edge) {
      kept.push_back(points[index]);
    } else if (solution.labels.front()[index].is_mine()) {
      hidden.push_back(points[index]);
    }
  }

  std::vector<PredictedMine> places;
  if (kept.size() >= kLeastPoints) {
    const Question smaller(kept, question.problem().known, {});
    const Solution refit = solve(smaller, isa);
    if (refit.has_map())
      places =
          MineMap(smaller, refit, region_of(question.problem().survey.window.padded(0))).places();
  }
  const double rim = chi_square_holding(0.95);
  const auto is_hit = [&](const Vec& point) {
    return std::ranges::any_of(
        places, [&](const PredictedMine& place) { return place.mine.chi_square(point) <= rim; });
  };
  return {{"side", kSides.at(side)},
          {"hidden", hidden.size()},
          {"hit", std::ranges::count_if(hidden, is_hit)}};
}

}  // namespace

Json hold_out(const Question& question, const Solution& solution, cpu::Isa isa, unsigned threads) {
  std::array<Json, kSides.size()> sides;
  in_ordered_runs(
      sides.size(), threads,
      [&](Indices run) {
        for (const std::size_t side : run)
          sides.at(side) = hide_side(question, solution, side, isa);
        return 0;
      },
      [](int /*nothing*/) {});
  int hidden = 0;
  int hit = 0;
  for (const Json& side : sides) {
    hidden += side.at("hidden").get<int>();
    hit += side.at("hit").get<int>();
  }
  return {{"passed", hidden > 0 && hit >= kLeastShareHit * hidden},
          {"hidden", hidden},
          {"hit", hit},
          {"sides", sides}};
}

}  // namespace sortie::fitting
