#pragma once

#include <string>
#include <vector>

#include "host/study/study.hpp"

namespace sortie::bench {

/// Rises whenever a workload changes, since rates are then no longer comparable.
inline constexpr int kSuiteVersion = 1;

struct Workload {
  std::string name;
  Study study;
};

/// A small and a large one of each kernel. The first is the paper's search.
std::vector<Workload> workloads();

}  // namespace sortie::bench
