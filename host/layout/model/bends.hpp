#pragma once

#include <vector>

#include "host/layout/model/piece.hpp"

namespace sortie::layout {

/// The score of several pieces together. A row that starts where another piece's row ends has gone
/// round a bend, so it does not pay in full for its start and for those two ends.
double total_score(const Survey& survey, const std::vector<Piece>& pieces);

}  // namespace sortie::layout
