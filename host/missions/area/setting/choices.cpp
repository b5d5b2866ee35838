#include "host/missions/area/setting/choices.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <ranges>

namespace sortie::area {

Choices tabulate_choices(std::span<const std::int32_t> values, std::vector<double> weights,
                         Tables& tables) {
  const double mean =
      std::ranges::fold_left(weights, 0.0, std::plus()) / static_cast<double>(weights.size());
  std::vector<Choices::Slot<std::int32_t>> slots(values.size());
  std::vector<std::uint32_t> light;
  std::vector<std::uint32_t> heavy;
  for (std::uint32_t index = 0; index < values.size(); ++index) {
    slots[index] = {.threshold = 0, .own = values[index], .other = values[index]};
    weights[index] /= mean;
    (weights[index] < 1 ? light : heavy).push_back(index);
  }
  // Each light slot is filled up from a heavy one, which may then be light itself.
  while (!light.empty() && !heavy.empty()) {
    const std::uint32_t index = light.back();
    light.pop_back();
    slots[index].threshold =
        static_cast<std::int32_t>(std::floor(std::max(weights[index], 0.0) * 0x1p32) + kLowestDraw);
    slots[index].other = values[heavy.back()];
    weights[heavy.back()] -= 1 - weights[index];
    if (weights[heavy.back()] >= 1) continue;
    light.push_back(heavy.back());
    heavy.pop_back();
  }
  return {.slots = tables.add(slots), .count = static_cast<int>(slots.size())};
}

Choices tabulate_constant(std::int32_t value, Tables& tables) {
  return tabulate_choices(std::array{value}, {1}, tables);
}

double most_of_poisson(double mean) {
  return mean == 0 ? 0 : std::floor(mean + 8 * std::sqrt(mean) + 16);
}

Choices tabulate_poisson(double mean, Tables& tables) {
  constexpr double kNegligible =
      1e-14;  // Of the likeliest count's chance. A draw cannot resolve it.
  auto least = static_cast<std::int32_t>(mean);
  std::deque<double> weights{1};
  for (int count = least + 1; count <= most_of_poisson(mean); ++count)
    weights.push_back(weights.back() * mean / count);
  for (; least > 0 && weights.front() > kNegligible; --least)
    weights.push_front(weights.front() * least / mean);
  const std::vector values(std::from_range,
                           std::views::iota(least) | std::views::take(weights.size()));
  return tabulate_choices(values, std::vector(std::from_range, weights), tables);
}

}  // namespace sortie::area
