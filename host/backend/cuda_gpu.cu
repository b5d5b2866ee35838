#include <cuda_runtime.h>
#include <thrust/execution_policy.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

#include "host/backend/gpu.hpp"
#include "host/backend/reduce_batch.hpp"

namespace sortie {
namespace {

constexpr int kOldestArchitecture = 75;

std::string version_text(int version) {
  return std::to_string(version / 1000) + '.' + std::to_string(version % 1000 / 10);
}

/// 0 if there is no driver.
int driver_version() {
  int version = 0;
  return cudaDriverGetVersion(&version) == cudaSuccess ? version : 0;
}

std::string old_driver_message() {
  return "the NVIDIA driver supports CUDA " + version_text(driver_version()) +
         " and this build needs CUDA " + version_text(CUDART_VERSION) + "; update the driver";
}

void check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  if (status == cudaErrorUnsupportedPtxVersion)
    throw std::runtime_error(
        old_driver_message() +
        ", or build Sortie on this machine, so that the driver need not compile it");
  if (status == cudaErrorNoKernelImageForDevice)
    throw std::runtime_error(
        "this build has no code for this GPU; build Sortie on this machine, or use --backend cpu");
  throw std::runtime_error(std::string("CUDA failed to ") + action + ": " +
                           cudaGetErrorString(status) +
                           ". Run `sortie doctor`, or use --backend cpu");
}

void wait_for(cudaError_t started, const char* action) {
  check(started, action);
  check(cudaStreamSynchronize(cudaStreamPerThread), action);
}

/// Waiting for a stream spins, which would take a core from the CPU's own missions.
void sleep_until_done() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreateWithFlags(&event, cudaEventBlockingSync | cudaEventDisableTiming),
        "make an event");
  const std::unique_ptr<CUevent_st, cudaError_t (*)(cudaEvent_t)> owner(event, cudaEventDestroy);
  check(cudaEventRecord(event, cudaStreamPerThread), "run a kernel");
  check(cudaEventSynchronize(event), "run a kernel");
}

/// Thrust's temporary storage, kept between calls: allocating it takes longer than a small sort.
class ReusedStorage {
 public:
  using value_type = char;

  explicit ReusedStorage(Gpu& gpu) : gpu_(gpu) {}

  char* allocate(std::ptrdiff_t wanted) {
    const auto bytes = static_cast<std::size_t>(wanted);
    auto block = std::ranges::find(blocks_, false, &Block::in_use);
    if (block == blocks_.end()) block = blocks_.emplace(block);
    if (block->bytes < bytes) *block = {.memory = gpu_.allocate(bytes), .bytes = bytes};
    block->in_use = true;
    return reinterpret_cast<char*>(block->memory.get());
  }

  void deallocate(const char* memory, std::size_t /*bytes*/) {
    for (Block& block : blocks_) {
      if (reinterpret_cast<char*>(block.memory.get()) == memory) block.in_use = false;
    }
  }

 private:
  struct Block {
    DeviceMemory memory;
    std::size_t bytes = 0;
    bool in_use = false;
  };
  Gpu& gpu_;
  std::vector<Block> blocks_;
};

class CudaGpu final : public Gpu {
 public:
  CudaGpu(int index, const cudaDeviceProp& properties) : index_(index), properties_(properties) {}

  [[nodiscard]] std::string name() const override { return properties_.name; }

  [[nodiscard]] std::string specification() const override {
    using std::to_string;
    return "compute capability " + to_string(properties_.major) + '.' +
           to_string(properties_.minor) + ", " + to_string(properties_.multiProcessorCount) +
           " multiprocessors, " + to_string(properties_.totalGlobalMem >> 20) +
           " MB, a driver for CUDA " + version_text(driver_version()) + ", built with CUDA " +
           version_text(CUDART_VERSION);
  }

  [[nodiscard]] std::string identity() const override {
    std::string uuid;
    for (const unsigned char byte : properties_.uuid.bytes) uuid += std::to_string(byte) + '.';
    return uuid;
  }

  [[nodiscard]] GpuLimits limits() const override {
    make_current();
    std::size_t free = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&free, &total), "measure free memory");
    return {.multiprocessors = properties_.multiProcessorCount,
            .most_threads = static_cast<std::size_t>(properties_.multiProcessorCount) *
                            properties_.maxThreadsPerMultiProcessor,
            .shared_per_multiprocessor = properties_.sharedMemPerMultiprocessor,
            .shared_per_block = properties_.sharedMemPerBlockOptin,
            .shared_reserved_per_block = properties_.reservedSharedMemPerBlock,
            .free_memory = free};
  }

  [[nodiscard]] std::shared_ptr<Gpu> another_stream() const override {
    return std::make_shared<CudaGpu>(index_, properties_);
  }

  DeviceMemory allocate(std::size_t bytes) override {
    make_current();
    void* memory = nullptr;
    check(cudaMalloc(&memory, bytes), "allocate memory");
    // A free fails only for an earlier fault, which has already been reported.
    return {static_cast<std::byte*>(memory),
            [](std::byte* freed) { static_cast<void>(cudaFree(freed)); }};
  }

  void clear(std::byte* memory, std::size_t bytes) override {
    make_current();
    wait_for(cudaMemsetAsync(memory, 0, bytes, cudaStreamPerThread), "clear memory");
  }

  void copy(void* to, const void* from, std::size_t bytes) override {
    if (bytes == 0) return;
    make_current();
    wait_for(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, cudaStreamPerThread),
             "copy memory");
  }

  std::size_t load(const KernelType& type) override {
    if (type.on_cuda.load == nullptr)
      throw std::runtime_error("this mission was built without the CUDA toolkit");
    make_current();
    std::size_t stack_bytes = 0;
    check(static_cast<cudaError_t>(
              type.on_cuda.load(properties_.sharedMemPerBlockOptin, stack_bytes)),
          "load a kernel");
    return stack_bytes;
  }

  void launch(std::span<const AnyKernel> kernels, const cuda::LaunchShape& shape,
              const cuda::Launch& arguments) override {
    make_current();
    std::vector<const void*> addresses(kernels.size());
    std::ranges::transform(kernels, addresses.begin(), &AnyKernel::address);
    check(static_cast<cudaError_t>(
              kernels.front().type().on_cuda.launch(addresses, shape, arguments)),
          "start a kernel");
    sleep_until_done();
  }

  void reduce(const Reduction& batch) override {
    make_current();
    reduce_batch(thrust::cuda::par(storage_).on(cudaStreamPerThread), *this, batch);
  }

 private:
  /// The current device belongs to the calling thread, which may be any.
  void make_current() const { check(cudaSetDevice(index_), "select the device"); }

  int index_;
  cudaDeviceProp properties_;
  ReusedStorage storage_{*this};
};

std::string why_no_device(cudaError_t status) {
  if (status != cudaErrorInsufficientDriver) {
    return std::string("CUDA finds no GPU (") + cudaGetErrorString(status) +
           "); check nvidia-smi and CUDA_VISIBLE_DEVICES";
  }
  return driver_version() == 0 ? "no NVIDIA driver is installed" : old_driver_message();
}

}  // namespace

FoundGpus find_gpus() {
  int count = 0;
  if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess) {
    return {.gpus = {}, .why_none = why_no_device(status)};
  }
  FoundGpus found;
  for (int index = 0; index < count; ++index) {
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, index), "describe a device");
    if (10 * properties.major + properties.minor >= kOldestArchitecture) {
      found.gpus[index] = std::make_shared<CudaGpu>(index, properties);
    }
  }
  if (found.gpus.empty()) found.why_none = "no GPU here has compute capability 7.5 or later";
  return found;
}

}  // namespace sortie
