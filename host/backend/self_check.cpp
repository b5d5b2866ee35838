#include "host/backend/self_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <set>
#include <utility>
#include <vector>

#include "host/backend/cpu.hpp"
#include "host/base/timer.hpp"

namespace sortie {
namespace {

/// `sample` has one range, with which `actual` begins.
std::optional<std::string> difference_of(const MissionKind& kind, const Job& sample,
                                         const JobResult::Case& expected,
                                         const JobResult::Case& actual) {
  const auto [first, count] = sample.parts.front().front();
  for (std::uint64_t row = 0; row < count; ++row) {
    for (const MetricInfo& metric : kind.metrics) {
      const double wanted = expected.rows[row * sample.metrics() + metric.column];
      const double given = actual.rows[row * sample.metrics() + metric.column];
      if (given == wanted || (std::isnan(given) && std::isnan(wanted))) continue;
      return fmt::format("mission {} of seed {} has {} = {} instead of {}", first + row,
                         sample.seed, metric.name, given, wanted);
    }
  }
  if (actual.parts.front() != expected.parts.front())
    return fmt::format("the sums of {} missions of seed {} differ", count, sample.seed);
  return std::nullopt;
}

/// What the streams of one GPU have found.
class CheckedCases {
 public:
  /// Whether every case of a job has passed. Throws SelfCheckError if any case has failed.
  bool vouch_for(const Job& job) {
    const std::scoped_lock lock(mutex_);
    if (fault_) throw SelfCheckError(*fault_);
    return std::ranges::all_of(job.cases,
                               [&](const Job::Case& each) { return sound_.contains(each.index); });
  }
  bool are_none() {
    const std::scoped_lock lock(mutex_);
    return sound_.empty();
  }
  void pass(std::size_t index) {
    const std::scoped_lock lock(mutex_);
    sound_.insert(index);
  }
  [[noreturn]] void fail(const std::string& fault) {
    const std::scoped_lock lock(mutex_);
    if (!fault_) fault_ = fault;
    throw SelfCheckError(*fault_);
  }

 private:
  std::mutex mutex_;
  std::set<std::size_t> sound_;
  std::optional<std::string> fault_;
};

class CheckedWorker final : public Worker {
 public:
  CheckedWorker(const MissionKind& kind, std::unique_ptr<Worker> worker,
                std::shared_ptr<CheckedCases> findings)
      : kind_(kind), worker_(std::move(worker)), findings_(std::move(findings)) {}

  [[nodiscard]] WorkerTraits traits(const Plan& plan) const override {
    return worker_->traits(plan);
  }

  /// The sample is made a part of its own, so the check sees the very launch that flies the job.
  JobResult fly(const Job& job) override {
    if (findings_->vouch_for(job)) return worker_->fly(job);
    const auto [sample, expected] = fly_sample(job);
    Job whole = job;
    const std::uint64_t count = count_of(take_first(whole.parts, sample.kept_rows));
    const bool splits_a_part = whole.parts.size() == job.parts.size();
    whole.parts.insert(whole.parts.begin(), sample.parts.front());
    whole.kept_rows = std::max(job.kept_rows, count);

    JobResult result = worker_->fly(whole);
    for (std::size_t place = 0; place < job.cases.size(); ++place) {
      JobResult::Case& actual = result.cases[place];
      if (const auto difference = difference_of(kind_, sample, expected.cases[place], actual)) {
        findings_->fail(
            fmt::format("the self-check failed: on {}, in case {}, {}. Use --backend cpu, and "
                        "please report this",
                        traits(*job.cases[place].plan).name, job.cases[place].index, *difference));
      }
      actual.rows.resize(std::min(actual.rows.size(), job.kept_rows * job.metrics()));
      if (!splits_a_part) continue;
      actual.parts[1].merge(actual.parts[0]);
      actual.parts.erase(actual.parts.begin());
    }
    for (const Job::Case& each : job.cases) findings_->pass(each.index);
    return result;
  }

 private:
  /// A GPU's first job is checked on up to 64 work items of each case, if the CPU is quick enough.
  /// Later ones are checked on one.
  std::pair<Job, JobResult> fly_sample(const Job& job) {
    constexpr std::uint64_t kMostItems = 64;
    constexpr std::uint64_t kGrowth = 4;
    constexpr double kMostSeconds = 0.1;
    const std::uint64_t of_item = job.cases.front().plan->missions_per_item();
    const MissionRange range = job.parts.front().front();
    const std::uint64_t most =
        std::min(range.count, (findings_->are_none() ? kMostItems : 1) * of_item);
    const auto trusted = cpu_worker(instruction_set(""));
    Job sample = job;
    for (std::uint64_t count = of_item;; count *= kGrowth) {
      sample.kept_rows = std::min(count, most);
      sample.parts = {{{.first = range.first, .count = sample.kept_rows}}};
      const Timer timer;
      JobResult result = trusted->fly(sample);
      if (count >= most || kGrowth * timer.seconds() > kMostSeconds)
        return {sample, std::move(result)};
    }
  }

  const MissionKind& kind_;
  std::unique_ptr<Worker> worker_;
  std::shared_ptr<CheckedCases> findings_;
};

}  // namespace

std::optional<std::string> first_difference(const MissionKind& kind, const Plan& plan,
                                            std::uint64_t seed, std::uint64_t missions,
                                            Worker& trusted, Worker& checked) {
  Job job = Job::of(plan, seed, {.first = 0, .count = missions});
  job.kept_rows = missions;
  return difference_of(kind, job, trusted.fly(job).cases.front(), checked.fly(job).cases.front());
}

Workers with_self_check(const MissionKind& kind, Workers workers) {
  const auto findings = std::make_shared<CheckedCases>();
  for (auto& worker : workers)
    worker = std::make_unique<CheckedWorker>(kind, std::move(worker), findings);
  return workers;
}

}  // namespace sortie
