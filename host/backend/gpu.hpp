#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "host/backend/reduction.hpp"
#include "kernels/backend/any_kernel.hpp"
#include "kernels/backend/cuda/launch_loop.hpp"

namespace sortie {

struct GpuLimits {
  int multiprocessors = 0;
  std::size_t most_threads = 0;  // That it can hold at once.
  std::size_t shared_per_multiprocessor = 0;
  std::size_t shared_per_block = 0;           // With opting in.
  std::size_t shared_reserved_per_block = 0;  // By the driver.
  std::size_t free_memory = 0;
};

using DeviceMemory = std::unique_ptr<std::byte, std::function<void(std::byte*)>>;

/// A stream of a CUDA device, or the emulator that stands in for one in tests. It serves one
/// thread, and each call waits for its own work. Every failure throws.
class Gpu {
 public:
  virtual ~Gpu() = default;

  [[nodiscard]] virtual std::string name() const = 0;
  /// What a report of a fault should say of it.
  [[nodiscard]] virtual std::string specification() const = 0;
  /// The same in every process, whatever number the device has there.
  [[nodiscard]] virtual std::string identity() const = 0;
  [[nodiscard]] virtual GpuLimits limits() const = 0;

  /// The same device, for another thread.
  [[nodiscard]] virtual std::shared_ptr<Gpu> another_stream() const = 0;

  virtual DeviceMemory allocate(std::size_t bytes) = 0;
  virtual void clear(std::byte* memory, std::size_t bytes) = 0;
  /// In any direction.
  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;
  template <class T>
  void upload(T* to, const std::vector<T>& values) {
    copy(to, values.data(), values.size() * sizeof(T));
  }
  /// Makes a type of kernel ready to launch, and returns the bytes of each thread's stack.
  virtual std::size_t load(const KernelType& type) = 0;
  /// The kernels are of one type, and there is one for each of the launch's cases.
  virtual void launch(std::span<const AnyKernel> kernels, const cuda::LaunchShape& shape,
                      const cuda::Launch& arguments) = 0;
  /// Reduces a finished batch on the device.
  virtual void reduce(const Reduction& batch) = 0;
};

struct FoundGpus {
  std::map<int, std::shared_ptr<Gpu>> gpus;  // By CUDA's numbers.
  std::string why_none;                      // With its remedy.
};

/// cuda_gpu.cu, or no_cuda.cpp in a build without the toolkit.
FoundGpus find_gpus();

}  // namespace sortie
