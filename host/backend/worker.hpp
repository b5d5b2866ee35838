#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "host/model/plan.hpp"
#include "host/stats/tally.hpp"

namespace sortie {

struct MissionRange {
  std::uint64_t first = 0;
  std::uint64_t count = 0;
};

/// Asked between slices of work, which last a small part of a second. It may be empty.
using ShouldStop = std::function<bool()>;

/// Missions were given up in the air, since `ShouldStop` said so.
struct Abandoned : std::exception {};

/// What a worker's missions leave behind.
struct BatchResult {
  Tally tally;
  std::vector<double>* rows = nullptr;  // Unless it is null, it gets each mission's metrics.
  Stopwatch stopwatch{};                // Only a kind that fits anything runs it.
  ShouldStop should_stop{};

  explicit BatchResult(const Plan& plan, std::vector<double>* rows = nullptr)
      : tally(plan.metrics(), static_cast<std::size_t>(plan.needs().curve_samples)), rows(rows) {}

  void abandon_if_told() const {
    if (should_stop && should_stop()) throw Abandoned();
  }
};

/// Flies missions on one CPU thread or one stream of a GPU. It keeps its memory from plan to plan.
class Worker {
 public:
  virtual ~Worker() = default;

  [[nodiscard]] virtual std::string name() const = 0;
  /// How long a call of `fly` should last, in seconds.
  [[nodiscard]] virtual double pace() const = 0;
  /// Fewer at a time would leave some of it idle.
  [[nodiscard]] virtual std::uint64_t least_missions(const Plan& plan) const = 0;

  virtual void fly(const Plan& plan, std::uint64_t seed, MissionRange missions,
                   BatchResult& result) = 0;
};

using Workers = std::vector<std::unique_ptr<Worker>>;

}  // namespace sortie
