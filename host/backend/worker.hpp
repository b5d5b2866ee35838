#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <vector>

#include "host/mission/plan.hpp"
#include "host/stats/tally.hpp"

namespace sortie {

struct MissionRange {
  std::uint64_t first = 0;
  std::uint64_t count = 0;
};

/// How much work suits a worker at one time.
struct Appetite {
  std::uint64_t least_missions = 1;  // Fewer would leave some of it idle.
  std::chrono::duration<double> time{};
};

/// Flies one plan's missions on one CPU thread or one GPU. The plan must outlive it.
class Worker {
 public:
  virtual ~Worker() = default;

  [[nodiscard]] virtual Appetite appetite() const = 0;

  /// Adds the outcomes to `tally` and, unless it is null, a row of metrics per mission to
  /// `records`.
  virtual void fly(std::uint64_t seed, MissionRange missions, Tally& tally,
                   std::vector<double>* records) = 0;

  /// Over all that it has flown. Only a kind that fits anything runs it.
  [[nodiscard]] const Stopwatch& stopwatch() const { return stopwatch_; }

 protected:
  Stopwatch stopwatch_;
};

using Workers = std::vector<std::unique_ptr<Worker>>;

inline Tally empty_tally(const Plan& plan) {
  return {plan.metrics(), static_cast<std::size_t>(plan.needs().curve_samples)};
}

}  // namespace sortie
