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
  const Extent half{.width = std::min(footprint.radius, world.width - 1) + kTileWidth - 1,
                    .height = std::min(footprint.radius, world.height - 1) + kTileHeight - 1};
  const Extent whole{.width = 2 * half.width + 1, .height = 2 * half.height + 1};
  Gains gains{.pitch = whole.width, .centre = whole.cells() / 2};
  const auto squared_at = [&](int index) {
    return Place().distance_squared(index % whole.width - half.width,
                                    index / whole.width - half.height);
  };
  std::vector<float> shares(whole.cells());
  for (int index = 0; index < whole.cells(); ++index) {
    if (squared_at(index) > footprint.most_squared) continue;
    const Rates rates = sensor.at(std::sqrt(double{squared_at(index)}));
    const double kept =
        std::sqrt(rates.detection * rates.false_alarm) + std::sqrt(rates.miss * rates.rejection);
    shares[index] = static_cast<float>(worth * std::max(1 - kept, 0.0));
  }
  // Both limits are judgements. A look with under a hundredth of the best gain counts as none, or
  // it would be taken for ever. The policy classifies only from where it gains a fifth of the best.
  constexpr float kNegligibleDivisor = 100;
  constexpr float kTellingDivisor = 5;
  const float most = std::ranges::max(shares);
  for (int index = 0; index < whole.cells(); ++index) {
    float& share = shares[index];
    if (share < most / kNegligibleDivisor) share = 0;
    if (share >= most / kTellingDivisor)
      gains.telling_squared = std::max(gains.telling_squared, squared_at(index));
    gains.total += share;
  }
  gains.shares = tables.add(shares);
  return gains;
}

}  // namespace

void plan_lookahead(const Settings& scenario, const std::array<SensorPair, 2>& sensors,
                    Params& params, Tables& tables) {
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
