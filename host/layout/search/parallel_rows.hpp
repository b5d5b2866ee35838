#pragma once

#include <span>

#include "host/layout/model/piece.hpp"
#include "host/layout/search/chains.hpp"

namespace sortie::layout {

/// Grows a family from one chain. It looks for all rows with the family's heading, step and noise,
/// fits those, and repeats while the score rises. `others` show where distant rows may be.
Piece grow_family(const Survey& survey, const Free& free, const Chain& seed,
                  std::span<const Chain> others, Gaits gaits);

/// Whether a family is as straight and exact as paced rows are.
bool is_paced(const Piece& family);

}  // namespace sortie::layout
