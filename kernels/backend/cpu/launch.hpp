#pragma once

#include <cstddef>

#include "kernels/missions/all.hpp"

namespace sortie::cpu {

struct Watcher {
  bool stepwise = false;  // It must see every step, and not only the end of each slice of work.

  /// Sees a kind's State. False abandons the batch.
  virtual bool see(const void* state) = 0;

 protected:
  ~Watcher() = default;
};

/// Flies a batch on the calling thread. `watcher` may be null.
using Launcher = void(const AnyKernel& kernel, const Batch& batch, std::byte* workspace,
                      Watcher* watcher);

// launch.cpp, compiled once for each instruction set.
namespace portable {
Launcher launch;
}
namespace avx2 {
Launcher launch;
}
namespace avx512 {
Launcher launch;
}

}  // namespace sortie::cpu
