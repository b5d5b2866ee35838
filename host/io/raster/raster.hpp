#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "host/config/source.hpp"
#include "host/io/raster/placement.hpp"

namespace sortie {

/// A grid of numbers, in the order of its file's rows.
struct Raster {
  static constexpr int kLongestSide = 4096;

  int width = 0, height = 0;
  std::vector<double> values{};          // NaN for NODATA.
  std::optional<Placement> placement{};  // With one, the first row is the northernmost.
  /// Why its numbers may not all be cells, with the remedy. Results that were flown on such a grid
  /// still open, but no more are flown.
  std::string doubt{};

  /// Throws InputError past the limit.
  void set_size(double columns, double rows);
};

/// Reads a map of chances or weights. A placed one whose cells are not squares on the ground is
/// resampled, and keeps its sum. `crs` is for a file that names none.
Raster read_raster(const Source& source, const std::optional<Crs>& crs = std::nullopt);

/// A placed raster as a GeoTIFF, or as an ESRI ASCII grid with its side files, by the extension of
/// `name`. Returns the contents of each file by its name.
std::map<std::string, std::string> raster_files(const Raster& raster, const std::string& name,
                                                const std::map<std::string, std::string>& notes);

}  // namespace sortie
