#pragma once

#include <vector>

#include "host/layout/model/piece.hpp"

namespace sortie::layout {

/// A slot without a find.
struct OpenSlot {
  Slot slot;
  Gaussian mine;
  double searched;    // The chance that its mine would lie in searched ground.
  double beyond = 0;  // How many steps it is from the piece's finds.
  // The chances of an unfound mine: in the slot, and somewhere near it if the pattern has changed.
  double chance = 0, changed = 0;
};

/// A piece's open slots among its finds, in a box, and on the way to it. They are sorted, and their
/// chances are not yet set.
std::vector<OpenSlot> open_slots(const Survey& survey, const Piece& piece, const Window& box);

}  // namespace sortie::layout
