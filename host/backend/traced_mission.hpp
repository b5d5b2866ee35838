#pragma once

#include <cmath>
#include <functional>
#include <memory>
#include <vector>

#include "host/backend/workspace.hpp"
#include "host/model/kind.hpp"

namespace sortie {

/// One mission on the calling thread, with a workspace that host code may read between its steps.
class TracedMission {
 public:
  /// A sketch may take `seconds` to fly. The default is for the study's own mission.
  TracedMission(Plan plan, const TraceRequest& request, double seconds = 0.3);
  TracedMission(Plan plan, cpu::Isa isa, std::uint64_t seed = 0, std::uint64_t mission = 0);
  TracedMission(const TracedMission&) = delete;
  TracedMission& operator=(const TracedMission&) = delete;

  /// Flies from the start, for as long as `watch(state)` is true after each step.
  template <class State>
  void fly(const std::function<bool(const State&)>& watch) {
    fly_watched([&](const void* state) { return watch(*static_cast<const State*>(state)); });
  }
  void fly() {
    fly_watched([](const void* /*state*/) { return true; });
  }

  template <MissionKernel Kernel>
  [[nodiscard]] const Kernel& kernel() const {
    return plan_.kernel.get<Kernel>();
  }
  [[nodiscard]] WorkItem item() const { return first_item_of(batch_, workspace_.get()); }

 private:
  void fly_watched(const std::function<bool(const void*)>& watch);

  Plan plan_;
  cpu::Isa isa_;
  double most_seconds_ = HUGE_VAL;
  Workspace workspace_;
  std::vector<double> metrics_;
  std::vector<CurveSample> curves_;
  Stopwatch stopwatch_;
  Batch batch_;
};

}  // namespace sortie
