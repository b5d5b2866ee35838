#pragma once

#include "host/base/json.hpp"
#include "host/layout/search/layout.hpp"

namespace sortie::fitting {

/// Hides the outer third of the finds from each side in turn, and fits the rest. It reports how
/// many hidden finds lie in an ellipse, how much of the hidden ground the ellipses cover, and the
/// gain over a blind search.
Json self_check(const layout::Survey& survey, cpu::Isa isa, unsigned threads);

}  // namespace sortie::fitting
