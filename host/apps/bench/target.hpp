#pragma once

#include <functional>
#include <string>
#include <vector>

#include "host/backend/backend.hpp"

namespace sortie::bench {

/// One back end, and how to make a worker for each of its threads or GPUs.
struct BenchTarget {
  std::string name;  // "cpu avx512", "cuda".
  std::string hardware;
  std::size_t units = 1;
  std::function<std::unique_ptr<Worker>(std::size_t unit)> worker;

  [[nodiscard]] Workers workers(std::size_t count) const;
};

/// Those that are present and that the options allow: the GPUs, and each instruction set.
std::vector<BenchTarget> targets_for(const BackendOptions& options);

}  // namespace sortie::bench
