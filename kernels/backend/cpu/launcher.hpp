#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/core/work_item.hpp"

namespace sortie::cpu {

/// The instruction sets that kernels are compiled for, fastest first.
enum class Isa : std::uint8_t { kAvx512, kAvx2, kPortable };

// The build names the set that a file is compiled for, as the namespace SORTIE_ISA.
namespace avx512 {
inline constexpr Isa kCompiledFor = Isa::kAvx512;
}
namespace avx2 {
inline constexpr Isa kCompiledFor = Isa::kAvx2;
}
namespace portable {
inline constexpr Isa kCompiledFor = Isa::kPortable;
}

struct Watcher {
  bool stepwise = false;  // It must see every step, and not only the end of each slice of work.

  /// Sees a kernel's State. False abandons the batch.
  virtual bool see(const void* state) = 0;

 protected:
  ~Watcher() = default;
};

/// Flies a batch on the calling thread. `kernel` points to a Kernel, and `watcher` may be null.
/// It is defined in launcher_body.hpp, and instantiated by the files in kernels/launch.
template <class Kernel, Isa kIsa>
struct Launcher {
  static void launch(const void* kernel, const Batch& batch, std::byte* workspace,
                     Watcher* watcher);
};

}  // namespace sortie::cpu
