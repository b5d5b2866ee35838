#pragma once

#include "host/campaign/executor.hpp"

namespace sortie {

/// Flies a task whose parts are ranges of sample points. Point p has missions of its own: the pth
/// run of `missions_each`.
Outcome fly_sample_points(const Study& study, const Task& task, Worker& worker,
                          const ShouldStop& should_stop);

}  // namespace sortie
