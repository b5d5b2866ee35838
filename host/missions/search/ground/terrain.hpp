#pragma once

// The ground of a search: its grid, where that lies, and the chance of an object in each cell.

#include <memory>
#include <optional>
#include <string>

#include "host/config/settings.hpp"
#include "host/io/raster/raster.hpp"
#include "host/missions/search/ground/search_area.hpp"
#include "host/model/plan.hpp"
#include "kernels/missions/search/scenario/params.hpp"

namespace sortie::search {

class Chances {
 public:
  explicit Chances(double uniform = 0) : scale_(uniform) {}
  Chances(std::shared_ptr<const Raster> raster, bool from_north, double scale)
      : raster_(std::move(raster)), from_north_(from_north), scale_(scale) {}

  /// NaN outside the domain.
  [[nodiscard]] double at(int x, int y) const {
    return !raster_
               ? scale_
               : scale_ *
                     raster_
                         ->values[(from_north_ ? raster_->height - 1 - y : y) * raster_->width + x];
  }
  /// Null where they are uniform.
  [[nodiscard]] const Raster* raster() const { return raster_.get(); }
  bool operator==(const Chances&) const = default;

 private:
  std::shared_ptr<const Raster> raster_;
  bool from_north_ = false;
  double scale_;
};

struct Terrain {
  Extent extent;
  double cell_size = 1;
  Placement placement;
  Chances prior, truth;
  double undetectable = 0;

  SearchArea domain;
  double expected_objects = 0;  // In truth.
  double least_sure_belief = 0, highest_belief = 0;
  std::string key;  // All that it depends on.

  /// Cases with the same `world` share one.
  static std::shared_ptr<const Terrain> of(const Settings& scenario);

  [[nodiscard]] bool is_uniform() const {
    return prior.raster() == nullptr && truth.raster() == nullptr;
  }
  [[nodiscard]] bool contains(int x, int y) const;
  /// The first belief in an object that can be detected; 0 outside the domain.
  [[nodiscard]] double belief_at(int x, int y) const;

  /// Calls `visit(x, y, cells)` so that the calls stand for all cells of the domain between them.
  template <class Visit>
  void for_each_prior(const Visit& visit) const {
    if (is_uniform()) return visit(0, 0, extent.cells());
    for (const auto [y, left, right] : domain.runs()) {
      for (int x = left; x < right; ++x) visit(x, y, 1);
    }
  }

  /// From a position in `crs`. With none, it is in the world's own coordinates or, if that is off
  /// the world, a longitude and a latitude. Throws InputError, to follow the place's name.
  [[nodiscard]] Point to_cells(const Vec& position, const std::optional<Crs>& crs) const;

  /// Where a replay draws the south-west cell: at its own coordinates if they are true metres, and
  /// else at 0.
  [[nodiscard]] Vec first_centre() const;

  /// The cell nearest to `vehicle.start`, or kNoCell.
  [[nodiscard]] CellId start_cell(const Settings& scenario) const;

  /// Cases with the same terrain share its tables.
  [[nodiscard]] GroundParams tabulate(SharedTables& tables) const;
};

/// The coordinate system that a key names, if any.
std::optional<Crs> crs_of(const Settings& scenario, const std::string& key);

/// What the scenario's rasters say of `world.width`, `world.height` or `world.cell_size`, if
/// anything.
std::optional<double> size_from_rasters(const Settings& scenario, std::string_view key);

}  // namespace sortie::search
