#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <stdexcept>

#include "kernels/backend/cpu/launcher.hpp"
#include "kernels/backend/cuda/launcher.hpp"

namespace sortie {

/// All that a back end knows of a kernel's type. A launcher is null where this build has none.
struct KernelType {
  std::size_t metrics = 0;
  int missions_per_item = 1;
  bool is_large = false;
  std::size_t team_state_bytes = 0;  // What a GPU's team keeps between launches.
  std::array<void (*)(const void*, const Batch&, std::byte*, cpu::Watcher*), 3> cpu_launchers{};
  struct OnCuda {
    int (*load)(std::size_t, std::size_t&) = nullptr;
    int (*launch)(std::span<const void* const>, const cuda::LaunchShape&,
                  const cuda::Launch&) = nullptr;
  } on_cuda;
};

template <MissionKernel Kernel>
constexpr KernelType::OnCuda cuda_launcher_of() {
#ifdef SORTIE_WITH_CUDA
  if constexpr (!requires { requires Kernel::kIsForCpuAlone; })
    return {cuda::Launcher<Kernel>::load, cuda::Launcher<Kernel>::launch};
#endif
  return {};
}

template <MissionKernel Kernel>
inline constexpr KernelType kKernelType{
    .metrics = kMetricCount<Kernel>,
    .missions_per_item = Kernel::kMissionsPerItem,
    .is_large = LargeKernel<Kernel>,
    .team_state_bytes = sizeof(cuda::TeamState<Kernel>),
    .cpu_launchers =
        {
#ifdef SORTIE_WITH_AVX
            cpu::Launcher<Kernel, cpu::Isa::kAvx512>::launch,
            cpu::Launcher<Kernel, cpu::Isa::kAvx2>::launch,
#else
            nullptr, nullptr,
#endif
            cpu::Launcher<Kernel, cpu::Isa::kPortable>::launch},
    .on_cuda = cuda_launcher_of<Kernel>(),
};

/// A kernel of any type. Code that holds one needs no header of any mission, so a change to one
/// mission recompiles neither the engine nor the other missions.
class AnyKernel {
 public:
  AnyKernel() = default;

  template <MissionKernel Kernel>
  AnyKernel(const Kernel& kernel)
      : type_(&kKernelType<Kernel>),
        needs_(kernel.needs()),
        kernel_(std::make_shared<const Kernel>(kernel)) {}

  [[nodiscard]] const KernelType& type() const { return *type_; }
  [[nodiscard]] Needs needs() const { return needs_; }

  /// Null if it is of another type.
  template <MissionKernel Kernel>
  [[nodiscard]] const Kernel* get_if() const {
    return type_ == &kKernelType<Kernel> ? static_cast<const Kernel*>(kernel_.get()) : nullptr;
  }
  template <MissionKernel Kernel>
  [[nodiscard]] const Kernel& get() const {
    if (const auto* kernel = get_if<Kernel>()) return *kernel;
    throw std::logic_error("a plan holds another type of kernel than was expected");
  }

  void launch(cpu::Isa isa, const Batch& batch, std::byte* workspace, cpu::Watcher* watcher) const {
    type_->cpu_launchers.at(static_cast<std::size_t>(isa))(kernel_.get(), batch, workspace,
                                                           watcher);
  }
  /// For its type's launchers.
  [[nodiscard]] const void* address() const { return kernel_.get(); }

 private:
  const KernelType* type_ = nullptr;
  Needs needs_;
  std::shared_ptr<const void> kernel_;
};

}  // namespace sortie
