#pragma once

#include <cstdint>
#include <span>

#include "host/model/plan.hpp"
#include "kernels/missions/area/scenario.hpp"

namespace sortie::area {

/// For drawing one of `values`, by their weights, which are above 0.
Choices tabulate_choices(std::span<const std::int32_t> values, std::vector<double> weights,
                         Tables& tables);
Choices tabulate_constant(std::int32_t value, Tables& tables);
Choices tabulate_poisson(double mean, Tables& tables);
/// The most that its table can give.
double most_of_poisson(double mean);

}  // namespace sortie::area
