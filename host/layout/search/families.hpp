#pragma once

#include <vector>

#include "host/layout/model/piece.hpp"

namespace sortie::layout {

/// Takes the family of rows that scores most among the free finds, until none is left.
std::vector<Piece> find_families(const Survey& survey, Free free);

}  // namespace sortie::layout
