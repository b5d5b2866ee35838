#pragma once

#include <optional>
#include <vector>

#include "host/missions/search/belief_units.hpp"
#include "host/model/plan.hpp"

namespace sortie::search {

Plan prepare(const Settings& scenario);
/// Likewise, with beliefs in the units that are chosen, if any are.
Plan prepare_with(const Settings& scenario, std::optional<BeliefUnits> chosen);

/// For samples at these steps, and at so many cells of distance times each.
CurveParams tabulate_curves(std::vector<std::int64_t> points, double cells_per_point,
                            Tables& tables);

}  // namespace sortie::search
