#pragma once

#include <optional>
#include <vector>

#include "host/layout/model/piece.hpp"
#include "kernels/backend/cpu/launcher.hpp"

namespace sortie::layout {

/// Fits the paper's model to some of the finds, holding all that the user knows fixed. There is no
/// piece unless they show a regular block.
std::optional<Piece> fit_block(const Survey& survey, const std::vector<int>& finds, cpu::Isa isa);

}  // namespace sortie::layout
