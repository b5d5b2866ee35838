#pragma once

#include <vector>

#include "host/layout/model/piece.hpp"

namespace sortie::layout {

/// A slot without a find.
struct OpenSlot {
  Slot slot;
  Gaussian mine;
  double searched;     // The chance that its mine would lie in searched ground.
  double beyond = 0;   // How many steps it is from the piece's finds.
  double reached = 0;  // The chance that the pattern goes on to it.
  double filled = 0;   // The chance that it then holds an unfound mine.
  double changed = 0;  // The chance of a mine somewhere near it, because the pattern has changed.

  [[nodiscard]] double chance() const { return reached * filled; }
};

/// A piece's open slots among its finds, in a box, and on the way to it. They are sorted, and their
/// chances are not yet set.
std::vector<OpenSlot> open_slots(const Survey& survey, const Piece& piece, const Window& box);

}  // namespace sortie::layout
