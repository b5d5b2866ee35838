#pragma once

#include <vector>

#include "host/layout/model/piece.hpp"

namespace sortie::layout {

/// Grows lattices from seeds all over the survey, and takes the best that do not overlap.
std::vector<Piece> find_sheets(const Survey& survey);

}  // namespace sortie::layout
