#include "host/apps/bench/measure.hpp"

#include <algorithm>
#include <future>

#include "host/base/timer.hpp"

namespace sortie::bench {
namespace {

constexpr std::uint64_t kSeed = 1;

struct Lap {
  double rate;
  Tally tally;
};

Lap fly_lap(Worker& worker, const Plan& plan, std::uint64_t missions) {
  const Timer timer;
  Tally tally = worker.tally_of(plan, kSeed, {.first = 0, .count = missions});
  return {.rate = static_cast<double>(missions) / timer.seconds(), .tally = std::move(tally)};
}

/// This also warms the worker up.
std::uint64_t missions_lasting(Worker& worker, const Plan& plan, double seconds) {
  const std::uint64_t least = worker.traits(plan).least_missions;
  for (std::uint64_t missions = least;; missions *= 4) {
    const double enough = fly_lap(worker, plan, missions).rate * seconds;
    if (enough < 8 * static_cast<double>(missions))
      return std::max(static_cast<std::uint64_t>(enough), least);
  }
}

template <class Job>
auto on_each(const Workers& workers, const Job& job) {
  std::vector<std::future<decltype(job(0))>> jobs(workers.size());
  for (std::size_t index = 0; index < workers.size(); ++index)
    jobs[index] = std::async(std::launch::async, job, index);
  std::vector<decltype(job(0))> results;
  std::ranges::transform(jobs, std::back_inserter(results), [](auto& each) { return each.get(); });
  return results;
}

}  // namespace

Measurement measure(const Workers& workers, const Plan& plan, double seconds) {
  constexpr std::size_t kRounds = 5;
  constexpr std::size_t kLeastRounds = 3;
  const Timer timer;
  const auto missions = on_each(workers, [&](std::size_t index) {
    return missions_lasting(*workers[index], plan, seconds / (kRounds + 0.5));
  });
  Measurement measurement{.rates = {}, .tally = Tally(plan.metrics(), plan.needs().curve_samples)};
  while (measurement.rates.size() < (timer.seconds() < 1.5 * seconds ? kRounds : kLeastRounds)) {
    double& rate = measurement.rates.emplace_back();
    for (const Lap& lap : on_each(workers, [&](std::size_t index) {
           return fly_lap(*workers[index], plan, missions[index]);
         })) {
      rate += lap.rate;
      measurement.tally.merge(lap.tally);
    }
  }
  std::ranges::sort(measurement.rates);
  return measurement;
}

}  // namespace sortie::bench
