#pragma once

// Refuses scenarios that would fly, but give a misleading answer.

#include "host/missions/search/ground/terrain.hpp"
#include "host/missions/search/sensor_model.hpp"

namespace sortie::search {

/// Throws InputError for a size that contradicts a raster, and for the paper's defaults on a grid
/// that is not the paper's.
void check_units(const Settings& scenario, const Terrain& terrain);

/// A look at a cell's centre counts for the whole cell. This throws InputError for cells that are
/// wider than the sensor's swath, since one pass would then clear ground that it never saw.
void check_cell_size(const SensorModel& sensor, double cell_size);

/// Throws InputError for a spacing that the grid cannot hold.
void check_spacing(const Settings& scenario, double cell_size);

}  // namespace sortie::search
