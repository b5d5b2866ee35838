#pragma once

#include <random>

#include "host/backend/gpu.hpp"

namespace sortie::testing {

/// A small GPU that runs the CUDA back end's own kernels and Thrust reductions on the host.
class EmulatedGpu : public Gpu {
 public:
  [[nodiscard]] std::string name() const override { return "the warp emulator"; }
  [[nodiscard]] std::string specification() const override { return name(); }
  [[nodiscard]] std::string identity() const override { return name(); }
  [[nodiscard]] GpuLimits limits() const override;
  [[nodiscard]] std::shared_ptr<Gpu> another_stream() const override {
    return std::make_shared<EmulatedGpu>();
  }
  DeviceMemory allocate(std::size_t bytes) override;
  void clear(std::byte* memory, std::size_t bytes) override;
  void copy(void* to, const void* from, std::size_t bytes) override;
  std::size_t load(const KernelType& /*type*/) override { return 0; }
  void launch(std::span<const AnyKernel> kernels, const cuda::LaunchShape& shape,
              const cuda::Launch& arguments) override;
  void reduce(const Reduction& batch) override;

  [[nodiscard]] int launches() const { return launches_; }

 private:
  std::mt19937 order_{1};
  int launches_ = 0;
};

}  // namespace sortie::testing
