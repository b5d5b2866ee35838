#pragma once

#include <cmath>
#include <cstdint>

#include "host/stats/bytes.hpp"

namespace sortie {

/// One run of a case's missions. Only under `solve` does a case have more than one.
struct Round {
  enum class Aim : std::uint8_t {
    kResults,
    kConfirmation,  // Of a solution. If it passes, its sums may serve as the results.
    kSearch
  };

  Aim aim = Aim::kResults;
  std::uint64_t seed = 0;
  /// What is dealt out to executors and shards: missions or, under `uncertain`, sample points.
  std::uint64_t units = 0;
  std::uint64_t missions_each = 1;
  double solved_value = NAN;

  [[nodiscard]] std::uint64_t missions() const { return units * missions_each; }

  void write(ByteWriter& bytes) const {
    for (const std::uint64_t number : {static_cast<std::uint64_t>(aim), seed, units, missions_each})
      bytes.number(number);
    bytes.real(solved_value);
  }
  static Round read(ByteReader& bytes) {
    return {.aim = static_cast<Aim>(bytes.number()),
            .seed = bytes.number(),
            .units = bytes.number(),
            .missions_each = bytes.number(),
            .solved_value = bytes.real()};
  }
};

}  // namespace sortie
