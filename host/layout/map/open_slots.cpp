#include "host/layout/map/open_slots.hpp"

#include <algorithm>
#include <cmath>

namespace sortie::layout {
namespace {

constexpr int kHorizon = 60;  // In steps, past which a pattern says too little to be mapped.

/// The slots within the horizon whose mines may lie in a box. They can stray further from the trend
/// the further out they are.
std::vector<Slot> slots_near(const Piece& piece, const Window& box) {
  // A block that turns is followed for a quarter of a circle at most.
  const int horizon = static_cast<int>(std::min<double>(
      kHorizon, math::kPi / 2 / std::max(std::abs(piece.shape.pattern.turn), 1e-9)));
  const double step = piece.trend.step.norm();
  const double straying =
      std::min(20 * (piece.shape.noise.turn + std::abs(piece.shape.pattern.turn)), 1.0);
  std::vector<Slot> slots;
  const auto add_row = [&](int row, int first, int last) {
    for (int column = first - horizon; column <= last + horizon; ++column) {
      const Slot slot{.row = row, .column = column};
      const int beyond = std::max({first - column, column - last, 0});
      if (box.padded(step * (3 + straying * beyond)).contains(piece.trend.at(slot)) &&
          !std::ranges::binary_search(piece.members, slot, {}, &Member::slot))
        slots.push_back(slot);
    }
  };
  if (piece.kind == Kind::kFamily) {
    for (const std::span<const Member> row : rows_of(piece.members))
      add_row(row.front().slot.row, row.front().slot.column, row.back().slot.column);
  } else {
    for (int row = -kHorizon; row < piece.shape.pattern.rows + kHorizon; ++row)
      add_row(row, 0, piece.shape.pattern.columns - 1);
  }
  return slots;
}

}  // namespace

std::vector<OpenSlot> open_slots(const Survey& survey, const Piece& piece, const Window& box) {
  Window reach = box;
  for (const Member& member : piece.members) reach.take_in(piece.trend.at(member.slot));
  const std::vector<Slot> slots = slots_near(piece, reach);
  std::vector<OpenSlot> open;
  for (Gaussian& mine : piece.predict(slots)) {
    mine.covariance *= math::square(piece.kind == Kind::kFamily ? tuning::kFamilyWidening
                                                                : tuning::kLatticeWidening);
    open.push_back(
        {.slot = slots[open.size()], .mine = mine, .searched = survey.searched.share_of(mine)});
  }
  return open;
}

}  // namespace sortie::layout
