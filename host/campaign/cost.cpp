#include "host/campaign/cost.hpp"

#include <algorithm>
#include <map>
#include <numbers>

#include "host/base/timer.hpp"
#include "host/report/report_data.hpp"

namespace sortie {
namespace {

constexpr double kSamplingSeconds = 0.5;

/// A `solve` seldom flies more than four times its largest trial.
double missions_of_a_case(const Study& study) {
  const std::optional<Solve>& solve = study.questions().solve;
  return solve ? 4 * static_cast<double>(solve->most_missions(study.missions()))
               : static_cast<double>(study.only_round().missions());
}

struct Sample {
  double missions = 0;  // None, if the first was too long to time.
  double seconds = 0, row_bytes = 0, sum_bytes = 0;
};

Sample sample_case(const Study& study, Executor& executor, std::size_t index,
                   const ShouldStop& is_late) {
  Sample sample;
  Round round = study.only_round();
  if (study.questions().solve) round.solved_value = study.questions().solve->high;
  for (Task task{.round = round,
                 .parts = {{{.first = 0, .count = 1}}},
                 .cases = {index},
                 .records = true};
       ;) {
    const Timer timer;
    Outcome outcome;
    try {
      outcome = executor.fly(task, is_late);
    } catch (const Abandoned&) {
      return sample.missions > 0 ? sample : Sample{.seconds = timer.seconds()};
    }
    std::uint64_t& count = task.parts.front().front().count;
    const PartOutcome& flown = outcome.parts.front();
    sample.missions = static_cast<double>(count * round.missions_each);
    sample.seconds = timer.seconds();
    ByteWriter sums;
    flown.sums.front().write(sums);
    sample.sum_bytes = static_cast<double>(sums.take().size());
    if (std::exchange(task.records, false))  // Mission 0 has the shortest number of all.
      sample.row_bytes = static_cast<double>(flown.records.front().size()) /
                             static_cast<double>(round.missions_each) +
                         static_cast<double>(std::to_string(study.missions() / 2).size() - 1);
    if (sample.seconds >= executor.traits().pace / 4 || count == round.units) return sample;
    count = std::min(std::max(4 * count, executor.traits().least_missions), round.units);
  }
}

/// Of up to twelve cases, for as long as there is time.
std::vector<Sample> sample_cases(const Study& study, Executor& executor) {
  constexpr std::size_t kMostSampled = 12;
  const std::size_t cases = study.design().cases();
  const Timer timer;
  const ShouldStop is_late = [&] { return timer.seconds() > kSamplingSeconds; };
  std::vector<Sample> samples;
  for (std::size_t number = 0; number < std::min(cases, kMostSampled) && !is_late(); ++number) {
    // Steps of the golden ratio do not fall in with the period of a sweep.
    const std::size_t index =
        cases <= kMostSampled
            ? number
            : static_cast<std::size_t>(static_cast<double>(number * cases) * std::numbers::phi) %
                  cases;
    const Sample sample = sample_case(study, executor, index, is_late);
    // A mission that was given up soon after it began says nothing.
    if (sample.missions > 0 || sample.seconds > kSamplingSeconds / 2 || samples.empty())
      samples.push_back(sample);
  }
  return samples;
}

/// Shortens the CPU's time by what `shares` executors like `gpu` fly beside it.
void add_gpus(CostForecast& forecast, const Study& study, Shard shard, Executor& gpu,
              double shares) {
  std::vector<Sample> samples;
  try {
    samples = sample_cases(study, gpu);
  } catch (const std::exception&) {
    return;  // The CPU would carry on alone.
  }
  double seconds_each = 0;
  for (const Sample& sample : samples) {
    if (sample.missions == 0) return;
    seconds_each += sample.seconds / sample.missions / static_cast<double>(samples.size());
  }
  const double missions = static_cast<double>(study.design().cases()) * missions_of_a_case(study) /
                          static_cast<double>(shard.count);
  forecast.seconds = 1 / (1 / forecast.seconds + shares / (missions * seconds_each));
}

/// Each executor holds the plans of a group. One set of shared tables is in memory already.
double table_bytes(const Study& study, const ExecutorPool& pool) {
  std::vector<ComparisonGroup> groups = form_groups(study.design());
  groups.resize(std::min(groups.size(), pool.local_executors));
  std::size_t bytes = 0;
  std::map<std::size_t, std::size_t> shared;
  for (const ComparisonGroup& group : groups) {
    for (const std::size_t index : group) {
      const CaseMemory& sizes = pool.memory[index];
      bytes += sizes.table_bytes;
      shared[sizes.shared_id] = sizes.shared_bytes;
    }
  }
  for (const auto& [id, size] : shared) bytes += size;
  return static_cast<double>(bytes - shared.rbegin()->second);
}

/// What writing the results takes, as measured on studies of 1 to 10,000 cases.
double writing_bytes(const Study& study, const ExecutorPool& pool) {
  constexpr double kOfAnyReport = 5.5e6;
  constexpr double kOfAFigure = 1000;     // Of one metric of one case, in a report.
  constexpr double kOfADifference = 250;  // In a comparison.
  constexpr double kOfACurvePoint = 450;  // In the cases that each thread has in hand.
  constexpr double kCasesInHand = 64;
  const auto cases = static_cast<double>(study.design().cases());
  const auto metrics = static_cast<double>(study.kind().metrics.size());
  constexpr double kLeanShare =
      0.75;  // A report of many cases leaves out quantiles and worst missions.
  const double shown = cases <= ReportData::kMostWholeCases
                           ? cases * metrics
                           : std::min<double>(cases, ReportData::kMostShownCases) *
                                 static_cast<double>(study.headline_metrics().size()) * kLeanShare;
  return kOfAnyReport + kOfAFigure * shown + kOfADifference * cases * metrics +
         kOfACurvePoint * pool.memory.front().curve_samples *
             std::min(cases, kCasesInHand * static_cast<double>(pool.local_executors));
}

}  // namespace

CostForecast forecast_cost(const Study& study, const ExecutorPool& pool, Shard shard) {
  constexpr double kCopiesOfSums = 4;  // With differences, and again while the results are written.
  const auto planned = static_cast<double>(resident_bytes());
  const auto peak_of_planning = static_cast<double>(peak_resident_bytes());
  const std::vector<Sample> samples =
      sample_cases(study, *pool.executors[pool.local_executors - 1]);
  const double touched = static_cast<double>(resident_bytes()) - planned;

  const double cases_per_sample =
      static_cast<double>(study.design().cases()) / static_cast<double>(samples.size());
  const double missions =
      cases_per_sample * missions_of_a_case(study) / static_cast<double>(shard.count);
  // Other ranks are taken to be like this one.
  const Platform& platform = pool.platform;
  const double ranks =
      static_cast<double>(pool.executors.size()) / static_cast<double>(pool.local_executors);
  const double executors =
      ranks *
      static_cast<double>(platform.cpu_threads > 0 ? platform.cpu_threads : platform.gpu_shares);
  const auto stages = static_cast<double>(stage_of(study, study.only_round().units - 1) + 1);
  CostForecast forecast;
  double sum_bytes = 0;
  double flown = 0;
  for (const Sample& sample : samples) {
    forecast.is_timed = forecast.is_timed && sample.missions > 0;
    forecast.seconds += missions * sample.seconds / std::max(sample.missions, 1.0) / executors;
    forecast.record_bytes += missions * sample.row_bytes;
    sum_bytes += cases_per_sample * stages * kCopiesOfSums * sample.sum_bytes;
    flown += sample.missions;
  }

  if (platform.cpu_threads > 0 && platform.gpu_shares > 0)
    add_gpus(forecast, study, shard, *pool.executors.front(),
             ranks * static_cast<double>(platform.gpu_shares));

  // Only the part of a workspace that missions touch takes memory. The report's own mission, of the
  // first case, has one too, once the executors have given theirs up.
  const CaseMemory largest = std::ranges::max(pool.memory, {}, &CaseMemory::workspace_bytes);
  const auto workspace = static_cast<double>(largest.workspace_bytes);
  const double per_executor = missions * static_cast<double>(samples.size()) / executors;
  const double growth = largest.is_touched_as_needed ? std::max(per_executor / flown, 1.0) : 1;
  const double in_use =
      forecast.is_timed ? std::clamp(touched * growth, 0.0, workspace) : workspace;
  const CaseMemory& first = pool.memory.front();
  const double sketch =
      first.is_touched_as_needed ? static_cast<double>(first.workspace_bytes) : in_use;
  const auto threads = static_cast<double>(pool.platform.cpu_threads);
  forecast.memory_bytes =
      std::max(peak_of_planning, planned + sum_bytes +
                                     std::max(threads * in_use + table_bytes(study, pool),
                                              sketch + writing_bytes(study, pool)));
  return forecast;
}

}  // namespace sortie
