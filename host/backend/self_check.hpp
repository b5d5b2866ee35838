#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>

#include "host/backend/worker.hpp"
#include "host/model/kind.hpp"

namespace sortie {

/// A GPU gave other results than the CPU. Unless the CPU is flying too, this ends a campaign.
struct SelfCheckError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Flies a plan's first missions on both workers. Says how they first differ, in any bit of a
/// metric or of the reduced sums.
std::optional<std::string> first_difference(const MissionKind& kind, const Plan& plan,
                                            std::uint64_t seed, std::uint64_t missions,
                                            Worker& trusted, Worker& checked);

/// The workers of one GPU, made to check it. The first time that any of them flies a case, the CPU
/// flies a few of the same missions, and the job fails unless they agree. All later jobs then fail.
Workers with_self_check(const MissionKind& kind, Workers workers);

}  // namespace sortie
