#pragma once

#include <vector>

#include "host/layout/map/open_slots.hpp"

namespace sortie::layout {

/// A piece's open slots in and around a box, with their chances.
std::vector<OpenSlot> forecast(const Survey& survey, const Piece& piece, const Window& box);

}  // namespace sortie::layout
