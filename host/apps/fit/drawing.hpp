#pragma once

#include <optional>

#include "host/base/json.hpp"
#include "host/layout/map/raster.hpp"

namespace sortie::fitting {

/// What the report draws, on the plane.
Json describe_drawing(const layout::Survey& survey, const layout::Layout& layout,
                      const std::vector<layout::Place>& places,
                      const std::optional<layout::Raster>& density);

}  // namespace sortie::fitting
