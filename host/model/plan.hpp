#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "kernels/backend/any_kernel.hpp"

namespace sortie {

/// Packs a kernel's read-only tables into one block, which moves to a GPU in one copy.
class Tables {
 public:
  template <class T>
  Table<T> add(const std::vector<T>& values) {
    assert(bytes_.size() + values.size() * sizeof(T) <= UINT32_MAX);
    const std::size_t offset = (bytes_.size() + alignof(T) - 1) / alignof(T) * alignof(T);
    bytes_.resize(offset + values.size() * sizeof(T));
    std::ranges::copy(std::as_bytes(std::span(values)), bytes_.data() + offset);
    return {.offset = static_cast<std::uint32_t>(offset)};
  }

  void reserve(std::size_t bytes) { bytes_.reserve(bytes); }
  [[nodiscard]] const std::vector<std::byte>& bytes() const { return bytes_; }

 private:
  std::vector<std::byte> bytes_;
};

/// Large tables that several cases have in common, such as those of a raster.
struct SharedTables {
  std::shared_ptr<const Tables> tables{};
  std::size_t id = 0;  // The same for the same tables, even if they were built again.

  [[nodiscard]] std::span<const std::byte> bytes() const {
    return tables ? std::span(tables->bytes()) : std::span<const std::byte>();
  }
};

/// A scenario made ready to fly.
struct Plan {
  AnyKernel kernel;
  Tables tables{};
  SharedTables shared{};
  /// If it is set, it flies a batch in place of the kernel, on the CPU alone. It calls a planner at
  /// every step, so batches should have kHostBatch missions.
  std::function<void(cpu::Isa, const Batch&, cpu::Watcher&)> fly_on_host{};
  static constexpr std::size_t kHostBatch = 256;

  [[nodiscard]] Needs needs() const { return kernel.needs(); }
  [[nodiscard]] bool is_large() const { return kernel.type().is_large; }
  [[nodiscard]] std::size_t metrics() const { return kernel.type().metrics; }
  [[nodiscard]] std::uint64_t missions_per_item() const { return kernel.type().missions_per_item; }
  [[nodiscard]] std::uint64_t items_for(std::uint64_t missions) const {
    return (missions + missions_per_item() - 1) / missions_per_item();
  }
  /// Of one mission's metrics and curve samples.
  [[nodiscard]] std::size_t outcome_bytes() const {
    return metrics() * sizeof(double) + needs().curve_words(1, 0) * sizeof(CurveSample);
  }
  /// How many CurveSamples the curves of consecutive missions take up.
  [[nodiscard]] std::size_t curve_words(std::uint64_t missions) const {
    return needs().curve_words(missions, items_for(missions));
  }
};

}  // namespace sortie
