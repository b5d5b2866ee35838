#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "host/backend/worker.hpp"
#include "host/results/comparison_group.hpp"

namespace sortie {

/// Some of a round's units, for the cases of a group that are still flying.
struct Task {
  Round round;
  std::vector<Missions> parts;  // One for each stage that they reach into.
  std::vector<std::size_t> cases;
  /// To pair them with. It is flown even if it is none of them.
  std::optional<std::size_t> baseline{};
  bool records = false;

  /// Its cases, after the baseline if that is none of them.
  [[nodiscard]] std::vector<std::size_t> flown_cases() const;
};

/// What one part of a task gave.
struct PartOutcome {
  std::vector<Sums> sums{};            // For each of the task's cases.
  std::vector<std::string> records{};  // Likewise, as rows of missions.csv.
};

struct Outcome {
  std::vector<PartOutcome> parts{};
  Stopwatch stopwatch{};
};

/// Whatever takes tasks one at a time: a worker of this process, or of another rank.
class Executor {
 public:
  virtual ~Executor() = default;

  [[nodiscard]] virtual const WorkerTraits& traits() const = 0;
  /// It may throw Abandoned once `should_stop` is true.
  virtual Outcome fly(const Task& task, const ShouldStop& should_stop) = 0;
};

using Executors = std::vector<std::unique_ptr<Executor>>;

/// By case. Any may be null.
using ReadyPlans = std::vector<std::shared_ptr<const Plan>>;

/// The study must outlive them. `largest` is its plan that needs most memory.
Executors local_executors(const Study& study, Workers workers, const Plan& largest,
                          ReadyPlans ready = {});

}  // namespace sortie
