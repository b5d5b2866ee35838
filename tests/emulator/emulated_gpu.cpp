#include "tests/emulator/emulated_gpu.hpp"

#include <thrust/execution_policy.h>

#include <algorithm>

#include "host/backend/reduce_batch.hpp"
#include "kernels/missions/area/mission.hpp"
#include "kernels/missions/cell/kernel.hpp"
#include "kernels/missions/draws/kernel.hpp"
#include "kernels/missions/guided/mission.hpp"
#include "kernels/missions/minefield/mission.hpp"
#include "kernels/missions/search/fleet/steered_body.hpp"
#include "tests/emulator/emulated_block.hpp"

namespace sortie::testing {
namespace {

template <class... Kernels, class Visit>
void visit_as_one_of(const AnyKernel& kernel, const Visit& visit) {
  const auto visit_if_held = [&](const auto* held) {
    if (held != nullptr) visit(*held);
    return held != nullptr;
  };
  if (!(visit_if_held(kernel.get_if<Kernels>()) || ...))
    throw std::logic_error("add this kernel's type to the emulator's list");
}

}  // namespace

GpuLimits EmulatedGpu::limits() const {
  return {.multiprocessors = 1,
          .shared_per_multiprocessor = 100 << 10,
          .shared_per_block = 99 << 10,
          .shared_reserved_per_block = 1 << 10,
          .free_memory = 40 << 20};
}

DeviceMemory EmulatedGpu::allocate(std::size_t bytes) {
  DeviceMemory block(new std::byte[bytes], [](const std::byte* memory) { delete[] memory; });
  std::fill_n(block.get(), bytes, std::byte{0xA5});  // A device does not clear it.
  return block;
}

void EmulatedGpu::clear(std::byte* memory, std::size_t bytes) {
  std::fill_n(memory, bytes, std::byte{0});
}

void EmulatedGpu::copy(void* to, const void* from, std::size_t bytes) {
  std::copy_n(static_cast<const std::byte*>(from), bytes, static_cast<std::byte*>(to));
}

void EmulatedGpu::launch(std::span<const AnyKernel> kernels, const cuda::LaunchShape& shape,
                         const cuda::Launch& arguments) {
  ++launches_;
  const auto launch_as = [&]<class Kind>(const Kind& /*first*/) {
    std::vector<Kind> kinds;
    for (const AnyKernel& kernel : kernels) kinds.push_back(kernel.get<Kind>());
    for (int block = 0; block < shape.blocks; ++block) {
      std::vector shared(shape.shared_bytes(), std::byte{0xA5});  // It does not outlast a launch.
      run_block(block, cuda::kThreadsPerBlock, order_, [&] {
        cuda::with_memory<Kind>(shape.memory, [&]<cuda::Memory kMemory>() {
          cuda::fly_items<EmulatedSimt, kMemory>(kinds.data(), arguments, shared.data());
        });
      });
    }
  };
  visit_as_one_of<cell::Kernel, DrawKernel, search::Kernel<CoarseBelief>, search::Kernel<LogOdds>,
                  search::SteeredKernel<CoarseBelief>, search::SteeredKernel<LogOdds>,
                  minefield::Kernel, guided::Kernel, area::Kernel>(kernels.front(), launch_as);
  Arena::remove_guards(arguments.workspaces, shape.teams() * shape.workspace_bytes);
}

void EmulatedGpu::reduce(const Reduction& batch) { reduce_batch(thrust::host, *this, batch); }

}  // namespace sortie::testing
