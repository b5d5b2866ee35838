#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "host/backend/job.hpp"

namespace sortie {

/// What a scheduler needs to know of whatever flies missions.
struct WorkerTraits {
  std::string name;
  bool is_gpu = false;
  double pace = 0;  // How long a job should last, in seconds.
  /// Fewer at a time, over all of a job's cases, would leave some of it idle.
  std::uint64_t least_missions = 1;
};

/// Flies missions on one CPU thread or one stream of a GPU. It keeps its memory from job to job.
class Worker {
 public:
  virtual ~Worker() = default;

  /// For plans like this one.
  [[nodiscard]] virtual WorkerTraits traits(const Plan& plan) const = 0;
  virtual JobResult fly(const Job& job) = 0;

  Tally tally_of(const Plan& plan, std::uint64_t seed, MissionRange missions) {
    return fly(Job::of(plan, seed, missions)).cases.front().parts.front().tally;
  }
  /// Each mission's metrics.
  std::vector<double> rows_of(const Plan& plan, std::uint64_t seed, MissionRange missions) {
    Job job = Job::of(plan, seed, missions);
    job.kept_rows = missions.count;
    return fly(job).cases.front().rows;
  }
};

using Workers = std::vector<std::unique_ptr<Worker>>;

}  // namespace sortie
