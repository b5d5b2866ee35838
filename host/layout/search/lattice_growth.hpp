#pragma once

#include <vector>

#include "host/layout/model/survey.hpp"
#include "host/layout/model/trend.hpp"

namespace sortie::layout {

/// Grows a lattice from a find and two of its neighbours. It predicts the slots around its edge by
/// kriging, and fills the one whose find gains most, until none gains. The members come in that
/// order. There are none if the seed's neighbours all lie in a line.
std::vector<Member> grow_lattice(const Survey& survey, const Free& free, int seed);

}  // namespace sortie::layout
