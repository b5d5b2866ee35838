#pragma once

// A planner of the user's own, which a study chooses by `policy.name`. Places are in metres, in the
// coordinates of a replay's trace.

#include <array>
#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "host/base/json.hpp"

namespace sortie {

namespace search {
class SteeredMissions;
}

/// Gives the orders for the next step of a batch of `search` missions.
using Steering = std::function<void(search::SteeredMissions&)>;

/// What an `area-search` planner is told.
struct RouteRequest {
  using Place = std::array<double, 2>;
  using Polyline = std::vector<Place>;

  /// The chance that an object is in each cell as the vehicles set out, in rows from the south.
  std::vector<double> prior;
  int rows = 0, columns = 0;
  /// The centre of the first cell, and the ways to the next column and to the next row.
  Place first_centre{}, to_next_column{}, to_next_row{};

  double budget = 0;  // The distance that each vehicle may fly.
  int vehicles = 1;
  Polyline starts;  // One for each vehicle, or none.
  double speed = 0, sweep_width = 0, turn_radius = 0;
  Place drift{};  // The objects' mean velocity during the search.
  std::vector<Polyline> keep_outs;
};

struct Planner {
  /// What results record of it. A run is carried on only by a planner with the same.
  Json description;
  /// It differs between any two in one process, whose hidden state might.
  std::uint64_t serial = 0;
  /// For `search`. Batches are flown one at a time, each with a Steering of its own.
  std::function<Steering()> begin_batch{};
  /// For `area-search`: a route for each vehicle.
  std::function<std::vector<RouteRequest::Polyline>(const RouteRequest&)> draw_routes{};
};

/// By name.
using Planners = std::map<std::string, Planner>;

/// A planner failed, as it would on any executor. The failure itself is nested in this.
// NOLINTNEXTLINE(misc-multiple-inheritance): the standard library nests exceptions in this way.
struct PlannerFailed : std::exception, std::nested_exception {};

}  // namespace sortie
