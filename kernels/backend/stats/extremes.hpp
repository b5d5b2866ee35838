#pragma once

// The missions at the ends of a metric. Ties go to the lower number, so merging has no order.

#include <array>
#include <cstdint>
#include <limits>

#include "kernels/core/portability.hpp"

namespace sortie {

struct Ranked {
  double score = -std::numeric_limits<double>::infinity();
  std::uint64_t mission = 0;

  bool operator==(const Ranked&) const = default;

  /// Never true of an absent value.
  [[nodiscard]] SORTIE_INLINE bool comes_before(const Ranked& other) const {
    return score > other.score || (score == other.score && mission < other.mission);
  }
};

/// The first few of a ranking. Places not yet taken hold `Ranked()`.
struct Podium {
  std::array<Ranked, 5> places{};

  bool operator==(const Podium&) const = default;

  [[nodiscard]] SORTIE_INLINE bool takes(Ranked entry) const {
    return entry.comes_before(places.back());
  }

  SORTIE_INLINE void offer(Ranked entry) {
    if (!takes(entry)) return;
    for (Ranked& place : places) {
      if (!entry.comes_before(place)) continue;
      const Ranked displaced = place;
      place = entry;
      entry = displaced;
    }
  }

  SORTIE_INLINE friend Podium operator+(Podium a, const Podium& b) {
    for (const Ranked& entry : b.places) a.offer(entry);
    return a;
  }
};

struct Extremes {
  Podium highest, lowest;  // The lowest are scored by the negated value.

  bool operator==(const Extremes&) const = default;

  SORTIE_INLINE void offer(double value, std::uint64_t mission) {
    highest.offer({.score = value, .mission = mission});
    lowest.offer({.score = -value, .mission = mission});
  }

  SORTIE_INLINE friend Extremes operator+(const Extremes& a, const Extremes& b) {
    return {.highest = a.highest + b.highest, .lowest = a.lowest + b.lowest};
  }
};

}  // namespace sortie
