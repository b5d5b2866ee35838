#include "host/missions/search/lookahead.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "host/missions/search/budget.hpp"
#include "host/missions/search/decisions.hpp"
#include "host/missions/search/sensors.hpp"

namespace sortie::search {
namespace {

/// Staying put comes first. Then every cell within a short move, or rings of them for a long one.
std::vector<Place> moves_within(double reach) {
  constexpr int kShortMove = 3;
  std::set<std::pair<int, int>> offsets;
  const double unit = std::max(reach / kShortMove, 1.0);
  for (int y = -kShortMove; y <= kShortMove; ++y) {
    for (int x = -kShortMove; x <= kShortMove; ++x) {
      if ((x * x + y * y) * unit * unit <= reach * reach * (1 + 1e-9))
        offsets.emplace(static_cast<int>(y * unit), static_cast<int>(x * unit));
    }
  }
  offsets.erase({0, 0});
  std::vector<Place> moves(1);
  for (const auto& [y, x] : offsets) moves.push_back({.x = x, .y = y});
  return moves;
}

/// A look leaves, on average, the Bhattacharyya coefficient of its two answers' chances of a cell's
/// weight. It gains the rest.
Gains gains_of(const SensorModel& sensor, Disc footprint, Extent world, double worth,
               Tables& tables) {
  Gains gains;
  std::vector<std::int32_t> shares = by_offset(gains, footprint, world, [&](float squared) {
    const Rates rates = sensor.at(std::sqrt(double{squared}));
    const double kept =
        std::sqrt(rates.detection * rates.false_alarm) + std::sqrt(rates.miss * rates.rejection);
    return float_bits(static_cast<float>(worth * std::max(1 - kept, 0.0)));
  });
  // Both limits are judgements. A look with under a hundredth of the best gain counts as none, or
  // it would be taken for ever. The policy classifies only from where it gains a fifth of the best.
  constexpr float kNegligibleDivisor = 100;
  constexpr float kTellingDivisor = 5;
  const float most = float_from_bits(std::ranges::max(shares));
  for (int index = 0; std::int32_t& share : shares) {
    const auto [y, x] = std::div(index++, gains.pitch);
    if (float_from_bits(share) < most / kNegligibleDivisor) share = 0;
    if (float_from_bits(share) >= most / kTellingDivisor)
      gains.telling_squared =
          std::max(gains.telling_squared,
                   Place().distance_squared(x - gains.pitch / 2, y - gains.centre / gains.pitch));
    gains.total += float_from_bits(share);
  }
  gains.shares = tables.add(shares);
  return gains;
}

}  // namespace

void plan_lookahead(const Settings& scenario, const std::array<SensorPair, 2>& sensors,
                    GeneralParams& params, Tables& tables) {
  PolicyParams& policy = params.policy;
  const Extent world = params.world.extent;
  const int half_the_world = std::max({world.width, world.height, 2}) / 2;
  policy.moves =
      by_rounded_move(std::min<double>(policy.cruise, half_the_world), [&](double reach) {
        const std::vector<Place> offsets = moves_within(reach);
        return Moves{.offsets = tables.add(offsets), .count = static_cast<int>(offsets.size())};
      });
  const ErrorCosts costs = error_costs(scenario, Task::kSearch);
  // The cost of an error about presence, where a wrong class costs 1.
  const double of_presence = std::sqrt(costs.miss * costs.false_alarm);
  policy.search_gains = gains_of(sensors[0].assumed, params.search_sensor.footprint, world,
                                 std::min(of_presence, 1.0), tables);
  policy.classify_gains = gains_of(sensors[1].assumed, params.classify_sensor.footprint, world,
                                   std::min(1 / of_presence, 1.0), tables);
}

}  // namespace sortie::search
