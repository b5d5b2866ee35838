#pragma once

#include <optional>

#include "host/layout/search/layout.hpp"

namespace sortie::layout {

/// Mines laid in clusters: a base mine with others close around it, beside a strip's centre line.
struct Clusters {
  int strips;
  double mines_each;
  double spacing;  // From one cluster of a strip to the next, on either side of it.
};

/// They are a reading of the pieces, and do not change the map.
std::optional<Clusters> clusters_in(const Survey& survey, const Explanation& explanation);

}  // namespace sortie::layout
