#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "host/backend/gpu.hpp"
#include "host/backend/job.hpp"

namespace sortie {

/// A job's cases whose kernels are of one type, and so share launches.
struct LaunchGroup {
  std::vector<std::size_t> cases;  // Their places in the job.
  cuda::LaunchShape shape;
};

struct LaunchPlan {
  std::vector<LaunchGroup> groups;
  BatchSize batch;  // The most whose outcomes the device holds at once.
};

/// Fits a job to a device. Throws InputError if not even one mission fits.
LaunchPlan plan_launch(const Job& job, const GpuLimits& limits);

/// How many teams of a plan a device runs at once.
int resident_teams(const Plan& plan, const GpuLimits& limits);

/// Where a job's arrays lie in one block of device memory.
struct LaunchMemory {
  LaunchMemory(Arena& arena, const Job& job, const LaunchPlan& launch);
  static std::size_t bytes_for(const Job& job, const LaunchPlan& launch);

  [[nodiscard]] cuda::Launch::Case case_of(const Plan& plan, double* own_metrics,
                                           CurveSample* own_curves) const;

  cuda::LaunchCounters* counters;
  cuda::Run* runs;
  std::size_t slot_bytes;
  std::byte *slots, *workspaces;
  double* metrics;
  CurveSample* curves;
  ReductionScratch scratch;
  /// By where they are on the host, so that cases that share tables share their copy.
  std::map<const std::byte*, std::span<std::byte>> tables;
};

}  // namespace sortie
