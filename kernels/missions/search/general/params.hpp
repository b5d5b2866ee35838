#pragma once

// What a search beyond the paper's fixes besides. host/missions/search/prepare.cpp derives it.

#include <array>
#include <cstdint>

#include "kernels/missions/search/belief/sensor_table.hpp"
#include "kernels/missions/search/params.hpp"

namespace sortie::search {

inline constexpr int kMostVehicles = 64;

/// The priors, cell by cell, in the shared tables. Where they are uniform, one row serves for all
/// and the pitch is 0.
struct GroundParams {
  static constexpr LogOdds kOutside = kLowestDraw;

  int pitch = 0;
  Table<LogOdds> prior{};  // Of a detectable object; kOutside off the domain.
  Table<std::int32_t>
      object_below{};            // A cell holds an object when half of its draw is below this.
  Table<std::int32_t> hidden{};  // As floats: the chance of an object, given no detectable one.
  float most_hidden = 0;
  Chance undetectable;

  template <class T>
  [[nodiscard]] SORTIE_INLINE const T* at(const WorkItem& item, Table<T> table, int x,
                                          int y) const {
    return table.in(item.shared_tables) + (y * pitch + x);
  }
};

struct GeneralSensor {
  bool is_tabulated = false;  // Or else it is the paper's sensor, under the paper's rule.
  SensorTable looks;
  RuleTable rule{};
  /// The distance to look at a cell from: 0, unless the sensor sees badly straight down.
  double standoff = 0;
};

/// Cells of the domain that lie side by side in one row, from `first` on.
struct CellRun {
  CellId first = 0;
  int cells_before = 0;  // In the earlier runs of its sector.
};

struct RoutePoint {
  Point point;
  double along = 0;  // The route's length up to here.
};

/// One vehicle's share of the work.
struct Sector {
  Box box;
  int cells = 0;                    // Of the domain, within the box.
  int first_run = 0, runs = 0;      // None where those fill the box.
  int first_point = 0, points = 0;  // Of its route, if the policy has one.
  double stride = 0;  // A sweep's move, which leaves no cell unseen between two looks.

  /// The part of `cells` that lies in the sector.
  [[nodiscard]] SORTIE_INLINE Box own(Box cells) const { return cells.within(box); }
};

/// The share of a cell's Bhattacharyya bound on its error that one look removes, as floats.
struct Gains : Offsets {
  Table<std::int32_t> shares{};
  float total = 0;
  float telling_squared = 0;  // The farthest d² at which a look removes a fifth of the most.
};

/// The offsets that `lookahead` tries.
struct Moves {
  Table<Place> offsets;
  int count = 0;
};

struct PolicyParams {
  static constexpr int kMostParameters = 4;

  int index = 0;      // In the list of policies.
  double cruise = 0;  // The move towards a far goal.
  bool has_speed_limit = false;
  Table<RoutePoint> routes;
  ByRoundedMove<Moves> moves;
  Gains search_gains, classify_gains;
  std::array<double, kMostParameters> parameters{};  // Those that the policy declares.
};

struct GeneralParams : Params {
  GroundParams ground;
  std::array<GeneralSensor, 2> general_sensors;  // By task.
  LogOdds present_above = 0;                     // The false alarm's cost over the miss's.
  bool rule_ignores_prior = false;               // Wald's bounds are on the evidence alone.
  int vehicles = 1;
  Table<Sector> sectors;
  Table<CellRun> runs;

  PolicyParams policy;

  [[nodiscard]] SORTIE_INLINE const GeneralSensor& sensor_for(Task task) const {
    return general_sensors[static_cast<int>(task)];
  }
};

}  // namespace sortie::search
