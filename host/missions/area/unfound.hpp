#pragma once

// Bayes's rule after a search that found nothing: the prior, times the chance of being missed
// there.

#include "host/io/raster/raster.hpp"
#include "host/missions/area/search.hpp"

namespace sortie::area {

/// For each cell, the chance that an object is there when the search ends, and was not found. It
/// follows about `objects` of them.
Field unfound_chances(const Search& search, int objects);

/// The same, adding up to 1, as a raster that can be the next search's prior.
Raster unfound_map(const Settings& scenario);

}  // namespace sortie::area
