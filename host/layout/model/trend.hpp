#pragma once

// The straight, evenly spaced slots about which a piece's mines lie.

#include <compare>
#include <span>
#include <vector>

#include "host/layout/model/covariance.hpp"

namespace sortie::layout {

struct Slot {
  int row, column;

  auto operator<=>(const Slot&) const = default;
};

/// A find, and the slot that it is taken to fill.
struct Member {
  Slot slot;
  int find;

  auto operator<=>(const Member&) const = default;
};

/// The rows of members that are sorted by their slots.
std::vector<std::span<const Member>> rows_of(std::span<const Member> members);

struct Trend {
  std::vector<Vec> starts;     // Column 0 of each row of a family, or of row 0 of a lattice.
  Vec step;                    // From one column to the next.
  Vec row_step = Vec::Zero();  // From one row of a lattice to the next.

  [[nodiscard]] Vec at(Slot slot) const {
    return starts[starts.size() == 1 ? 0 : slot.row] + slot.column * step + slot.row * row_step;
  }
  /// Along and across the rows, in steps.
  [[nodiscard]] Vec in_steps(const Vec& offset) const {
    return into_frame(step, offset) / step.squaredNorm();
  }
  [[nodiscard]] Site site(Slot slot) const { return {.row = slot.row, .at = in_steps(at(slot))}; }
};

/// By least squares. The members are sorted, and a family's rows are numbered from 0 without gaps.
Trend trend_of(Kind kind, std::span<const Member> members, std::span<const Vec> finds);

/// The members sorted, and numbered as the paper does: rows from 0, stacking to the left of the
/// heading, and columns from 0, as square to the rows as may be. The heading is under 180°.
std::vector<Member> renumbered(Kind kind, std::vector<Member> members, std::span<const Vec> finds);

}  // namespace sortie::layout
