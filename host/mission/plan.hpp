#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "kernels/missions.hpp"

namespace sortie {

/// Packs a kernel's read-only tables into one block, which moves to a GPU in one copy.
class Tables {
 public:
  template <class T>
  Table<T> add(const std::vector<T>& values) {
    const std::size_t offset = (bytes_.size() + alignof(T) - 1) / alignof(T) * alignof(T);
    bytes_.resize(offset + values.size() * sizeof(T));
    std::ranges::copy(std::as_bytes(std::span(values)), bytes_.data() + offset);
    return {.offset = static_cast<std::uint32_t>(offset)};
  }

  [[nodiscard]] const std::vector<std::byte>& bytes() const { return bytes_; }

 private:
  std::vector<std::byte> bytes_;
};

/// A scenario made ready to fly.
struct Plan {
  AnyKernel kernel;
  Tables tables{};
  std::vector<std::int64_t> curve_x{};  // Where the curves are sampled.
  std::vector<double> curve_units{};    // What each curve multiplies that by.

  [[nodiscard]] Needs needs() const {
    return std::visit([](const auto& kind) { return kind.needs(); }, kernel);
  }
  [[nodiscard]] bool is_large() const {
    return std::visit([]<class Kind>(const Kind&) { return LargeKind<Kind>; }, kernel);
  }
  [[nodiscard]] std::size_t metrics() const {
    return std::visit([]<class Kind>(const Kind&) { return kMetricCount<Kind>; }, kernel);
  }
  [[nodiscard]] std::uint64_t missions_per_flight() const {
    return std::visit([]<class Kind>(const Kind&) { return Kind::kMissionsPerFlight; }, kernel);
  }
  [[nodiscard]] std::uint64_t flights_for(std::uint64_t missions) const {
    return (missions + missions_per_flight() - 1) / missions_per_flight();
  }
  /// Of one mission's metrics and curve samples.
  [[nodiscard]] std::size_t outcome_bytes() const {
    return metrics() * sizeof(double) + needs().curve_samples * sizeof(CurveSample);
  }
};

}  // namespace sortie
