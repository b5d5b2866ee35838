#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "host/backend/worker.hpp"
#include "host/mission/kind.hpp"

namespace sortie {

/// Flies the first missions on both workers: up to 64 flights, or as many as `trusted` manages in a
/// fifth of a second. Says how they first differ, in any bit of a metric or of the reduced sums.
std::optional<std::string> first_difference(const MissionKind& kind, const Plan& plan,
                                            std::uint64_t seed, std::uint64_t missions,
                                            Worker& trusted, Worker& checked);

}  // namespace sortie
