#pragma once

// What a scenario fixes, in the form that the kernel uses. host/missions/search/prepare.cpp derives
// it. Lengths are in cells, and beliefs in the units of the kernel's `Belief`.

#include <array>
#include <cstdint>

#include "kernels/missions/search/belief/entropy.hpp"
#include "kernels/missions/search/belief/sensor_table.hpp"
#include "kernels/missions/search/scenario/fleet_params.hpp"
#include "kernels/missions/search/scenario/patch.hpp"

namespace sortie::search {

/// Where each array lies in a work item's workspace, in bytes. Those of a fixed size come first.
struct Layout {
  int columns = 0;  // Of tiles, from one band to the next.
  std::uint32_t blocks = 0, queues = 0, vehicle_states = 0, block_scores = 0, weights = 0,
                orders = 0;
  int queue_length = 0;  // Of one vehicle's.
  std::uint32_t bytes = 0;
};

/// The priors, tile by tile, in the shared tables. Where they are uniform, one tile serves for all.
struct GroundParams {
  static constexpr LogOdds kOutside = kLowestDraw;

  int stride = 0;                      // From one tile's values to the next's.
  Table<LogOdds> prior{};              // Of a detectable object; kOutside off the domain.
  Table<std::int32_t> object_below{};  // The threshold of a cell's draw.
  Table<float> hidden{};               // The chance of an object, given no detectable one.
  std::int32_t undetectable_below = kLowestDraw;
};

struct WorldParams {
  Extent extent;
  Extent blocks;
  int cells = 0;         // Inside the domain.
  double cell_size = 1;  // In metres.
  Layout layout;
  GroundParams ground;
  std::int32_t is_f_below = 0, class_prior = 0;
  bool presumes_objects = false;  // Some cell is believed present before any look.
  bool is_small = false;          // It is searched whole, rather than by its blocks.
  bool starts_lazily = false;     // A block is laid only when a vehicle first needs it.
  // Of each cell, where they are uniform.
  std::int32_t prior = 0;
  FixedSum prior_entropy;
};

/// The search sensor's table as it falls on the tiles around a cell's centre. An entry is for a
/// tile's first row, and the next three entries are the rows above, so one load gets a whole tile.
struct Stencil {
  struct alignas(16) Discs {
    Bits footprint;
    std::array<Bits, 2> reach;  // Of a move that is rounded down, and up.
  };

  int pitch = 0;  // From one column's entries to the next's. It is 0 where there is no stencil.
  int centre = 0;
  Table<Discs> discs{};
  Table<std::array<Bits, 2>> gates{};  // By task.
  bool has_gates = false;              // They must not reach past the footprint.
  // Eight cells an entry, as in SensorTable::Look. The evidence is of type `Belief`.
  std::array<Table<std::int16_t>, 2> high_error_below{};
  std::array<Table<std::byte>, 2> evidence{};

  [[nodiscard]] SORTIE_INLINE int entry(int dx, int dy) const { return centre + dx * pitch + dy; }
};

enum class Task : std::uint8_t { kSearch, kClassify };

struct SensorParams {
  Disc footprint;
  Disc gate;  // Where β is high enough for a decision.
  SensorTable table{};
  /// It is the sensor of equation (2) under the paper's rule, which DecisionParams::risk holds.
  bool follows_the_paper = false;
  RuleTable rule{};
  /// What the rule gives for each whole d² below `whole_squares`, along DecisionParams::floors.
  Table<Bounds> rule_by_square{};
  int whole_squares = 0;
  /// The distance to look at a cell from: 0, unless the sensor sees badly straight down.
  float standoff = 0;
  float standoff_slack = 0;  // What rounding can add to its square.
};

struct DecisionParams {
  bool classifies = true;
  bool rule_ignores_prior = false;    // Wald's bounds are on the evidence alone.
  std::int32_t open_below = 0;        // H_s > ε.
  std::int32_t found_above = 0;       // Believed present, with H_s ≤ ε_s.
  std::int32_t present_above = 0;     // The false alarm's cost over the miss's.
  float floors_per_entropy_unit = 0;  // Turns the entropy sum into J / (ε / ln 2).
  float least_cost = 0;               // γ·ε / ln 2.
  RiskTable risk;
  OctaveAxis<4> floors;
  Table<float> unsettled_below;  // H_c > H_d, equation (8), along `floors`.
  Table<EntropyPieces> entropy;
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
  // Both ascend, and have one more that no mission reaches.
  Table<std::int64_t> steps{};
  Table<Length> distances{};
  float uncertainty_per_entropy_unit = 0;
};

struct Params {
  WorldParams world;
  SensorParams search_sensor, classify_sensor;
  Stencil stencil;
  Table<PatchTiles> patches;  // One for each width, from 1 up.
  DecisionParams decision;
  VehicleParams vehicle;
  PolicyParams policy;
  CurveParams curves;

  [[nodiscard]] SORTIE_INLINE const SensorParams& sensor(Task task) const {
    return task == Task::kSearch ? search_sensor : classify_sensor;
  }

  /// The stopping rule in units of belief, at a distance inside the gate, where J* is `floors`
  /// times its least.
  [[nodiscard]] SORTIE_INLINE Bounds rule_at(const std::byte* tables, Task task,
                                             float distance_squared, float floors,
                                             float log_odds_per_unit) const {
    const SensorParams& own = sensor(task);
    const float cost = floors * decision.least_cost;
    Bounds bounds;
    if (own.follows_the_paper) {
      bounds = decision.risk.at(
          tables, to_float(own.table.at(tables, distance_squared).evidence[1]) * log_odds_per_unit,
          cost);
    } else if (own.table.informs_at(tables, distance_squared)) {
      bounds = own.rule.at(tables, distance_squared, cost);
    }
    return {.lower = bounds.lower * (1 / log_odds_per_unit),
            .upper = bounds.upper * (1 / log_odds_per_unit)};
  }
};

}  // namespace sortie::search
