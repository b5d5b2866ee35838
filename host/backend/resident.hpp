#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "host/backend/cpu.hpp"
#include "host/backend/gpu.hpp"
#include "host/model/plan.hpp"

namespace sortie {

/// A plan's tables and outcomes, kept on one processor from launch to launch. Its work items are
/// numbered from 0.
class ResidentBatch {
 public:
  virtual ~ResidentBatch() = default;

  /// It holds zeros, starts on a cache line, and lasts as long as this does.
  virtual std::byte* allocate(std::size_t bytes) = 0;
  /// Between that memory and any other.
  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;
  /// The kernel must be of the plan's type, and need no more than it.
  virtual void launch(const AnyKernel& kernel, const PhiloxKey& key) = 0;

  [[nodiscard]] virtual double* metrics() = 0;
  [[nodiscard]] virtual CurveSample* curves() = 0;
};

/// The plan must outlive it.
std::unique_ptr<ResidentBatch> resident_on_cpu(cpu::Isa isa, const Plan& plan, std::uint32_t items);
std::unique_ptr<ResidentBatch> resident_on_gpu(std::shared_ptr<Gpu> gpu, const Plan& plan,
                                               std::uint32_t items);

}  // namespace sortie
