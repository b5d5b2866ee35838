#include "host/campaign/cost.hpp"

#include <algorithm>
#include <numbers>

#include "host/timer.hpp"

namespace sortie {
namespace {

struct Sample {
  double seconds_per_mission, row_bytes, sum_bytes;
};

Sample sample_case(const Study& study, Flier& flier, std::size_t index) {
  const double long_enough = flier.pace() / 4;
  for (Task task{.missions = {.first = 0, .count = 1}, .cases = {index}};;) {
    const Timer timer;
    const Outcome outcome = flier.fly(task);
    const double seconds = timer.seconds();
    const std::uint64_t count = task.missions.count;
    task.missions.count = std::min(std::max(4 * count, outcome.least_missions), study.missions());
    if (seconds < long_enough && count < study.missions()) continue;

    ByteWriter sums;
    outcome.sums.front().write(sums);
    const Task last{
        .missions = {.first = study.missions() / 2, .count = 1}, .cases = {index}, .records = true};
    return {.seconds_per_mission = seconds / static_cast<double>(count),
            .row_bytes = static_cast<double>(flier.fly(last).records.front().size()),
            .sum_bytes = static_cast<double>(sums.take().size())};
  }
}

}  // namespace

CostForecast forecast_cost(const Study& study, const Roster& roster, Shard shard) {
  constexpr std::size_t kMostSampled = 12;
  constexpr double kProgramBytes = 10e6;
  constexpr double kCopiesOfSums = 4;  // With differences, and again while the results are written.
  const std::size_t cases = study.design().cases();
  const std::size_t sampled = std::min(cases, kMostSampled);
  const double cases_per_sample = static_cast<double>(cases) / static_cast<double>(sampled);
  const double missions =
      cases_per_sample * static_cast<double>(study.missions()) / static_cast<double>(shard.count);
  const auto fliers = static_cast<double>(roster.fliers.size());
  const auto legs = static_cast<double>(leg_of(study, study.missions() - 1) + 1);

  CostForecast forecast{.memory_bytes = kProgramBytes};
  if (roster.platform.name == "cpu")
    forecast.memory_bytes += fliers * static_cast<double>(roster.workspace_bytes);
  for (std::size_t number = 0; number < sampled; ++number) {
    // Steps of the golden ratio do not fall in with the period of a sweep.
    const std::size_t index =
        cases == sampled
            ? number
            : static_cast<std::size_t>(static_cast<double>(number * cases) * std::numbers::phi) %
                  cases;
    const Sample sample = sample_case(study, *roster.fliers.front(), index);
    forecast.seconds += missions * sample.seconds_per_mission / fliers;
    forecast.memory_bytes += cases_per_sample * legs * kCopiesOfSums * sample.sum_bytes;
    forecast.record_bytes += missions * sample.row_bytes;
  }
  return forecast;
}

}  // namespace sortie
