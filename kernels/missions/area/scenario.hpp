#pragma once

// An area search as its kernel reads it. Places are in metres east and north of the prior's middle,
// and times in seconds from when the vehicles set out.

#include <cstdint>

#include "kernels/core/work_item.hpp"
#include "kernels/geometry/pair.hpp"

namespace sortie::area {

/// A time that never comes, or a squared distance beyond any reach.
inline constexpr float kNever = 1e30F;

/// Walker's alias method, for drawing one of many whole numbers with given chances. A slot is
/// picked evenly, and gives its own number if a second draw is below its threshold, or else
/// another.
struct Choices {
  template <class Int>
  struct Slot {
    Int threshold, own, other;
  };

  Table<Slot<std::int32_t>> slots;
  int count = 0;
};

/// Where objects start. Its tables are among the shared ones.
struct Prior {
  enum class Kind : std::uint8_t { kNormal, kCells, kTriangles, kParticles };

  template <class Float>
  struct Triangle {
    Float x, y, first_x, first_y, second_x, second_y;  // A corner, and the two sides from it.
  };

  Kind kind = Kind::kNormal;
  /// The normal's centre and its two standard deviations; or a grid's corner and a cell's sides.
  Pair<float> origin{}, first_side{}, second_side{};
  Choices choices;  // A cell, as its row · 2^16 + its column; a triangle; or a particle.
  Table<Triangle<float>> triangles;
};

struct Drift {
  /// While the current and the wind stay the same.
  template <class Float>
  struct Spell {
    Float until;
    Float current_x, current_y;
    Float wind_speed, downwind_x, downwind_y;
  };

  /// One part of the leeway is (a + e/20)·W10 + b + e/2 cm/s, where e is sd times a standard
  /// normal.
  struct Leeway {
    float a = 0, b = 0, sd = 0;
  };

  bool moves = false, has_leeway = false;
  float delay = 0;
  Table<Spell<float>> spells;
  Leeway downwind, right, left;
  float downwind_share = 1;  // Of the draws of its e, those that keep a + e/20 from 0 up.
};

/// Drift trajectories. Their tables are among the shared ones.
struct Trajectories {
  /// Where a particle is kept until its first position, so that no sensor sees it.
  static constexpr float kFarAway = 1e9F;

  Table<Pair<float>> places;  // Each particle's at each time. They are kNever before its first.
  Table<float> times;         // From the prior's.
  int time_count = 0;
  int first_time = 0;  // The last that is not after the vehicles set out.
};

/// Factors on pd. Outside the grid, the factor is 1. Its table is among the shared ones.
struct Terrain {
  Table<float> factors;
  int width = 0, height = 0;
  Pair<float> corner{}, to_column{}, to_row{};
};

struct Sensor {
  /// The chance of a miss from this range on, which keeps more digits than pd near 1 would.
  struct CurveRow {
    float range, miss, slope;
  };

  Table<CurveRow> curve;
  int curve_rows = 0;
  float cube_area = 0;  // W²/4π for the inverse cube law, and otherwise 0.
  float reach = 0, half_width = 0;
  /// What rounding can do to a distance. It is allowed for, so that no object slips between two
  /// lanes that just meet.
  float slack = 0;
  float correlation = 0;
  bool sideways = false;
};

/// The routes, as far as the sensors are looking.
struct Routes {
  template <class Float>
  struct Segment {
    Float x, y, east, north;  // Its start, and the unit vector of its heading.
    Float length, start, seconds;
    Float tag;  // An integer, in its bits.
  };

  /// A segment's tag holds these flags, over them its vehicle, and over that its draw of the
  /// navigation error. A stretch is watched on its own: a leg for a sideways sensor, and otherwise
  /// a vehicle's whole route.
  static constexpr std::int32_t kBeginsStretch = 1;
  static constexpr std::int32_t kEndsStretch = 2;
  static constexpr int kVehicleShift = 2;
  static constexpr int kDrawShift = 10;
  static constexpr std::int32_t kVehicleMask = (1 << (kDrawShift - kVehicleShift)) - 1;

  /// For still objects: the segments that may come within reach of each cell, in their order.
  struct Grid {
    Pair<float> corner{};
    float cells_per_metre = 0;
    int width = 0, height = 0;
    Table<std::int32_t> firsts, members;
  };

  /// For still objects and a sideways sensor: straight legs, evenly spaced and flown to and fro,
  /// which arithmetic finds sooner than the grid.
  struct Lanes {
    Segment<float> first;
    Pair<float> onward;  // The unit vector from each leg to the next.
    float spacing, period;
    std::int32_t count, vehicle, first_draw, draws_apart;
  };

  /// For moving objects.
  struct Vehicle {
    std::int32_t first_segment, end_segment;
    std::int32_t first_moment;  // Its place in `at_moments`.
    float moments_per_second;
    float seconds;
  };

  Table<Segment<float>> segments;
  Grid grid;
  Table<Lanes> lanes;
  int lanes_count = 0;
  Table<Vehicle> vehicles;
  int vehicle_count = 0;
  /// For evenly spaced moments, one for each segment: the first segment that has not yet ended.
  Table<std::int32_t> at_moments;
  float speed = 0;

  float error = 0;  // The standard deviation of the navigation error.
  int draws = 0;    // Of that error in one mission, rounded up to a multiple of 4.
  /// An error is cut off at this many standard deviations, so that the grid can be complete.
  static constexpr float kMostError = 5;
};

struct Scenario {
  Prior prior;
  Drift drift;
  Trajectories trajectories;
  Terrain terrain;
  Sensor sensor;
  Routes routes;
  double undetectable = 0;
  Chance is_undetectable;

  /// Where passes are correlated, only so many of an object's count towards its `miss_chance`.
  static constexpr int kMostCorrelatedPasses = 1024;

  [[nodiscard]] SORTIE_INLINE bool keeps_passes() const {
    return sensor.correlation > 0 && sensor.correlation < 1;
  }
};

}  // namespace sortie::area
