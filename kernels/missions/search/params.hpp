#pragma once

// What a scenario fixes, in the form that the kernels use. host/missions/search/prepare.cpp derives
// it.

#include <cstdint>

#include "kernels/missions/search/belief/risk_table.hpp"
#include "kernels/missions/search/belief/sensor.hpp"
#include "kernels/missions/search/geometry.hpp"
#include "kernels/missions/search/rounded_move.hpp"

namespace sortie::search {

inline constexpr int kTileBits = 4;
inline constexpr int kTileSide = 1 << kTileBits;
inline constexpr int kClassDrawsAtOnce = 4 * kMostLanes;

/// The tiles under a box that is not empty.
SORTIE_INLINE Box tiles_under(Box box) {
  return {.left = box.left >> kTileBits,
          .bottom = box.bottom >> kTileBits,
          .right = ((box.right - 1) >> kTileBits) + 1,
          .top = ((box.top - 1) >> kTileBits) + 1};
}

/// Where each array lies in a work item's workspace, in 32-bit words.
struct Layout {
  int pitch = 0;  // From one row of cells to the next.
  int flags = 0, classes = 0, tiles = 0, queue_size = 0, counters = 0;
  int queues = 0, queue_words = 0;  // For each vehicle: its class draws, and its queue.
  int fine_entropy = 0;             // Kept only where ε is too small for whole entropy units.
  int sites = 0, vehicle_states = 0, weights = 0, tile_scores = 0;  // Of a general search alone.
  int words = 0;

  [[nodiscard]] SORTIE_INLINE bool has_fine_entropy() const { return fine_entropy != 0; }
};

struct WorldParams {
  Extent extent;
  Extent tiles;
  int cells = 0;         // Inside the domain.
  double cell_size = 1;  // In metres. All other lengths are in cells.
  Layout layout;
  Chance has_object, is_f;
  LogOdds prior = 0, class_prior = 0;
  bool presumes_objects = false;  // Some cell is believed present before any look.
  std::int32_t prior_entropy_bits = 0, prior_fine_entropy = 0;  // As a cell stores them.
};

/// The layout of a table with an entry for each offset from a cell.
struct Offsets {
  int pitch = 0;
  int centre = 0;

  [[nodiscard]] SORTIE_INLINE int index(Place place, int x, int y) const {
    return centre + (y - place.y) * pitch + (x - place.x);
  }
};

/// `Sensor::look_at` from a cell's centre; no evidence out of range.
struct Stencil : Offsets {
  bool tabulated = false;  // Not where it would outgrow the caches.
  Table<std::int32_t> evidence{}, error_below{};
};

enum class Task : std::uint8_t { kSearch, kClassify };

struct SensorParams {
  Sensor model;
  Disc footprint;
  Disc gate;  // Where β is high enough for a decision.
  Stencil stencil;
};

struct DecisionParams {
  bool classifies = true;
  LogOdds open_below = 0;             // H_s > ε.
  LogOdds found_from = 0;             // Believed present, with H_s ≤ ε_s.
  LogOdds entropy_below = 0;          // From here on, a cell's entropy rounds to nothing.
  float floors_per_entropy_unit = 0;  // Turns the entropy sum into J / (ε / ln 2).
  float least_cost = 0;               // γ·ε / ln 2.
  RiskTable risk;
  OctaveAxis<4> floors;
  Table<float> unsettled_below;  // H_c > H_d, equation (8), along `floors`.
};

struct VehicleParams {
  CellId start = kNoCell;  // Random where there is none.
  double travel_gain = 0;
  double max_speed = 0;
  ByRoundedMove<float> reach_squared;  // Equation (17): the part of the footprint within one move.
  /// If so, its reach counts from the centre of the cell that it is in.
  bool moves_between_cells = false;
  std::int64_t max_steps = 0;
  double step_seconds = 1;
  double max_metres = 0;  // Of all vehicles together. Only a general search heeds it.
};

enum class Curve : std::uint8_t {
  kUncertainty,
  kStandingMisses,
  kStandingFalseAlarms,
  kFGivenG,
  kGGivenF,
  kFoundByTime,
  kFoundByDistance,
  kCount
};
inline constexpr int kCurveCount = static_cast<int>(Curve::kCount);

struct CurveParams {
  int points = 0;
  Table<std::int64_t> steps;     // Ascending, with one more that no mission reaches.
  double distance_per_step = 0;  // It turns `steps` into the points of the curve along distance.
  double uncertainty_per_entropy_unit = 0;
};

struct Params {
  WorldParams world;
  SensorParams search_sensor, classify_sensor;
  DecisionParams decision;
  VehicleParams vehicle;
  CurveParams curves;

  [[nodiscard]] SORTIE_INLINE const SensorParams& sensor(Task task) const {
    return task == Task::kSearch ? search_sensor : classify_sensor;
  }
};

}  // namespace sortie::search
