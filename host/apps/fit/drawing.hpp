#pragma once

#include <optional>

#include "host/apps/fit/detections.hpp"
#include "host/base/json.hpp"
#include "host/layout/map/raster.hpp"

namespace sortie::fitting {

/// Between the plane and the user's coordinates. The frame must outlive it.
layout::Projection projection_of(const Frame& frame);

/// What the report draws, in the user's coordinates, which `density` must be in too.
Json describe_drawing(const layout::Survey& survey, const layout::Layout& layout,
                      const std::vector<layout::Place>& places,
                      const std::optional<layout::Raster>& density, const Detections& detections);

}  // namespace sortie::fitting
