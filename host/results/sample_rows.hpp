#pragma once

// The text of samples.csv.

#include <string>

#include "host/stats/sampled.hpp"
#include "host/study/study.hpp"

namespace sortie {

std::string sample_heading(const Study& study);
/// With a `sensitivity`, each point has a row for each matrix, in the order that SALib reads.
std::string sample_rows(const Study& study, std::size_t case_index, const Round& round,
                        const SampledSums& sums);

}  // namespace sortie
