#pragma once

#include <cstdint>

#include "host/backend/gpu.hpp"
#include "host/mission/plan.hpp"

namespace sortie {

struct LaunchPlan {
  cuda::LaunchShape shape;
  std::uint32_t batch_missions = 0;  // The most whose outcomes the device holds at once.
};

/// Fits at most `missions` of a plan to a device. Throws InputError if not even one fits.
LaunchPlan plan_launch(const Plan& plan, const GpuLimits& limits, std::uint64_t missions);

}  // namespace sortie
