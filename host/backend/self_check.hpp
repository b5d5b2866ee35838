#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>

#include "host/backend/gpu.hpp"
#include "host/backend/worker.hpp"
#include "host/model/kind.hpp"

namespace sortie {

/// A GPU gave other results than the CPU. Unlike other faults of a GPU, this ends a campaign.
struct SelfCheckError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Flies the first missions on both workers: up to 64 work items, or as many as `trusted` manages
/// in a fifth of a second. Says how they first differ, in any bit of a metric or of the reduced
/// sums.
std::optional<std::string> first_difference(const MissionKind& kind, const Plan& plan,
                                            std::uint64_t seed, std::uint64_t missions,
                                            Worker& trusted, Worker& checked,
                                            const ShouldStop& should_stop = {});

/// Workers on `streams` streams of one GPU, which share its memory. Each kernel is checked against
/// the CPU, on up to `missions` missions, before any of them first uses it.
Workers checked_gpu_workers(const std::shared_ptr<Gpu>& gpu, std::size_t streams,
                            const MissionKind& kind, std::uint64_t missions);

}  // namespace sortie
