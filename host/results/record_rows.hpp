#pragma once

// The text of missions.csv.

#include <cstdint>
#include <span>
#include <string>

#include "host/model/kind.hpp"

namespace sortie {

std::string record_heading(const MissionKind& kind);

/// `rows` holds the metrics of consecutive missions, from number `first`.
std::string record_rows(const MissionKind& kind, std::size_t case_index, std::uint64_t first,
                        std::span<const double> rows);

}  // namespace sortie
