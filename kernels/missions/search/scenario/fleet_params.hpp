#pragma once

// What a scenario fixes of its vehicles, their shares of the ground, and their policy.

#include <array>
#include <cstdint>

#include "kernels/core/work_item.hpp"
#include "kernels/missions/search/scenario/geometry.hpp"
#include "kernels/missions/search/scenario/rounded_move.hpp"

namespace sortie::search {

inline constexpr int kMostVehicles = 64;

/// Cells of the domain that lie side by side in one row, from `first` on.
struct CellRun {
  CellId first = 0;
  int cells_before = 0;  // In the earlier runs of its sector.
};

struct RoutePoint {
  Place place;
  Offset heading{};  // To the next, of length 1.
  Length along = 0;  // The route's length up to here.
};

/// One vehicle's share of the work.
struct Sector {
  Box box;
  int cells = 0;                    // Of the domain, within the box.
  int first_run = 0, runs = 0;      // None where those fill the box.
  int first_point = 0, points = 0;  // Of its route, if the policy has one.
  float stride = 0;  // A sweep's move, which leaves no cell unseen between two looks.
};

struct VehicleParams {
  int count = 1;
  CellId start = kNoCell;  // Random where there is none.
  float travel_gain = 0;
  float max_speed = 0;
  ByRoundedMove<float> reach_squared;  // Equation (17): the part of the footprint within one move.
  /// If so, its reach counts from the centre of the cell that it is in.
  bool moves_between_cells = false;
  int close_radius = 0;  // The nearest cell with work left is first sought within this.
  std::int64_t max_steps = 0;
  double step_seconds = 1;
  // Of all vehicles together.
  double max_metres = 0;
  Length max_distance = 0;
  Table<Sector> sectors{};
  Table<CellRun> runs{};
};

/// The share of a cell's Bhattacharyya bound on its error that one look removes, by its offset.
/// Zeros go on around them as far as a tile can overhang.
struct Gains {
  Table<float> shares{};
  int pitch = 0, centre = 0;
  float total = 0;
  float telling_squared = 0;  // The farthest d² at which a look removes a fifth of the most.
};

/// The offsets that `lookahead` tries.
struct Moves {
  Table<Place> offsets;
  int count = 0;
};

/// What a fleet's sectors have equal shares of.
enum class Division : std::uint8_t { kOpenCells, kArea, kExpectedObjects };

/// The route that the host plans for each vehicle.
enum class RouteKind : std::uint8_t { kNone, kLanes, kSpiral, kWaypoints };

struct Traits {
  Division division = Division::kOpenCells;
  RouteKind route = RouteKind::kNone;  // A vehicle with no given start begins on it.
  bool notices_looks = false;          // It keeps a score for each block.
  bool chooses_its_task = false;       // Or else conditions (9) say when to classify.
  bool flies_to_its_end = false;       // Even once the search is done.
  bool is_steered = false;             // Its orders come from outside the kernel.
};

struct PolicyParams {
  static constexpr int kMostParameters = 4;

  int index = 0;  // In the list of policies.
  Traits traits;
  float cruise = 0;  // The move towards a far goal.
  bool has_speed_limit = false;
  Table<RoutePoint> routes;
  ByRoundedMove<Moves> moves;
  Gains search_gains, classify_gains;
  std::array<float, kMostParameters> parameters{};  // Those that the policy declares.
};

}  // namespace sortie::search
