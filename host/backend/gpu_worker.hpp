#pragma once

#include <memory>

#include "host/backend/launch_plan.hpp"
#include "host/backend/worker.hpp"

namespace sortie {

std::unique_ptr<Worker> gpu_worker(const Plan& plan, std::shared_ptr<Gpu> gpu,
                                   const LaunchPlan& launch);

}  // namespace sortie
