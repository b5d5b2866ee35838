#include "host/backend/self_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <vector>

namespace sortie {

std::optional<std::string> first_difference(const MissionKind& kind, const Plan& plan,
                                            std::uint64_t seed, std::uint64_t missions,
                                            Worker& trusted, Worker& checked) {
  constexpr std::uint64_t kMostFlights = 64;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(200);
  const std::uint64_t most = std::min(missions, kMostFlights * plan.missions_per_flight());
  Tally expected = empty_tally(plan);
  std::vector<double> expected_rows;
  do {
    const std::uint64_t count = std::min(plan.missions_per_flight(), most - expected.missions);
    trusted.fly(seed, {.first = expected.missions, .count = count}, expected, &expected_rows);
  } while (expected.missions < most && std::chrono::steady_clock::now() < deadline);

  Tally actual = empty_tally(plan);
  std::vector<double> rows;
  checked.fly(seed, {.first = 0, .count = expected.missions}, actual, &rows);

  for (std::uint64_t mission = 0; mission < expected.missions; ++mission) {
    for (const MetricInfo& metric : kind.metrics) {
      const std::size_t index = mission * plan.metrics() + metric.column;
      if (rows[index] == expected_rows[index]) continue;
      if (std::isnan(rows[index]) && std::isnan(expected_rows[index])) continue;
      return fmt::format("mission {} of seed {} has {} = {} instead of {}", mission, seed,
                         metric.name, rows[index], expected_rows[index]);
    }
  }
  if (actual != expected)
    return fmt::format("the sums of {} missions of seed {} differ", expected.missions, seed);
  return std::nullopt;
}

}  // namespace sortie
