#pragma once

#include <cstddef>
#include <cstdint>

#include "host/backend/gpu.hpp"
#include "host/model/plan.hpp"

namespace sortie {

struct LaunchPlan {
  cuda::LaunchShape shape;
  std::uint32_t batch_missions = 0;  // The most whose outcomes the device holds at once.
};

/// Fits at most `missions` of a plan to a device. Throws InputError if not even one fits.
LaunchPlan plan_launch(const Plan& plan, const GpuLimits& limits, std::uint64_t missions);

/// Where a launch's arrays lie in one block of device memory.
struct LaunchMemory {
  LaunchMemory(Arena& arena, const Plan& plan, const LaunchPlan& launch);
  static std::size_t bytes_for(const Plan& plan, const LaunchPlan& launch);

  cuda::LaunchCounters* counters;
  std::size_t slot_bytes;
  std::byte *slots, *tables, *shared_tables, *workspaces;
  double* metrics;
  CurveSample* curves;
  ReductionScratch scratch;
};

}  // namespace sortie
