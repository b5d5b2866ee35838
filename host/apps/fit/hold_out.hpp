#pragma once

#include "host/apps/fit/solution.hpp"
#include "host/base/json.hpp"

namespace sortie::fitting {

/// The self-check: with the outer third of the points hidden from each side in turn, how many of
/// the hidden mines lie in the 95% ellipses of a fit to the rest.
Json hold_out(const Question& question, const Solution& solution, cpu::Isa isa, unsigned threads);

}  // namespace sortie::fitting
