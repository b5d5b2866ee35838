#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "host/backend/worker.hpp"
#include "host/results/comparison_group.hpp"

namespace sortie {

/// One block of missions, for the cases of a group that are still flying.
struct Task {
  MissionRange missions;
  std::vector<std::size_t> cases;
  /// To pair them with. It is flown even if it is none of them.
  std::optional<std::size_t> baseline{};
  bool records = false;
};

struct Outcome {
  std::vector<Sums> sums{};            // For each of the task's cases.
  std::vector<std::string> records{};  // Likewise, as rows of missions.csv.
  std::uint64_t least_missions = 1;    // With fewer in a task, some of the executor would be idle.
  Stopwatch stopwatch{};
};

/// Whatever takes tasks one at a time: a worker of this process, or of another rank.
class Executor {
 public:
  virtual ~Executor() = default;

  [[nodiscard]] virtual std::string name() const = 0;
  /// How long a task should take it, in seconds.
  [[nodiscard]] virtual double pace() const = 0;
  /// It may throw Abandoned once `should_stop` is true.
  virtual Outcome fly(const Task& task, const ShouldStop& should_stop) = 0;
};

using Executors = std::vector<std::unique_ptr<Executor>>;

/// The study must outlive them.
Executors local_executors(const Study& study, Workers workers);

}  // namespace sortie
