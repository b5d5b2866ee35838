#include "host/io/raster/placement.hpp"

#include "host/base/error.hpp"

namespace sortie {

Vec Placement::to_cells(const Vec& position, const std::optional<Crs>& from) const {
  Crs own = from.value_or(crs);
  Vec place = position;
  if (!own.on_earth() || !crs.on_earth()) {
    if (own.in_degrees() != crs.in_degrees())
      throw InputError(
          "{}",
          crs.in_degrees()
              ? "is in a unit of length, and the world's raster is in degrees; give its system"
              : "is in degrees, and the world has no place on Earth; give metres, or a "
                "raster with a coordinate system");
    // One of the two grids has no name, so they are taken to be the same.
    place *= crs.units_per(own);
    own = crs;
  }
  if (own != grid_crs) place = grid_crs.from_wgs84(own.to_wgs84(place));
  return (grid_crs.unwrapped(place, first_centre) - first_centre).cwiseQuotient(step);
}

}  // namespace sortie
