#pragma once

// A minefield as pieces and clutter. docs/methods/fit.md gives the method.

#include <cstdint>
#include <vector>

#include "host/layout/model/piece.hpp"
#include "kernels/backend/cpu/launcher.hpp"

namespace sortie::layout {

/// One way to split the finds into pieces. The finds in none are clutter.
struct Explanation {
  std::vector<Piece> pieces;  // The largest first.
  double score = 0;
  double weight = 0;  // Its share of the map.

  [[nodiscard]] int finds_on_rows() const;
};

enum class Verdict : std::uint8_t { kNone, kTooCoarse, kAmbiguous, kPattern };

struct Layout {
  Verdict verdict;
  double score;                           // Of the best explanation, or 0 if there is no piece.
  std::vector<Explanation> explanations;  // The best first. There are none without rows.

  [[nodiscard]] bool has_rows() const { return !explanations.empty(); }
  [[nodiscard]] const Explanation& best() const { return explanations.front(); }
};

Layout find_layout(const Survey& survey, cpu::Isa isa);

}  // namespace sortie::layout
