#pragma once

// What a scenario fixes, in the form that the kernels use. host/search/prepare.cpp derives it.

#include <cstdint>

#include "kernels/belief/risk_table.hpp"
#include "kernels/belief/sensor.hpp"
#include "kernels/search/geometry.hpp"

namespace sortie::search {

inline constexpr int kTileSide = 16;

/// Where each array lies in a flight's workspace, in 32-bit words.
struct Layout {
  int pitch = 0;  // From one row of cells to the next.
  int marks = 0, classes = 0, tiles = 0, queue_size = 0, ledger = 0, queue = 0;
  int fine_entropy = 0;  // Kept only where ε is too small for whole entropy units.
  int words = 0;

  [[nodiscard]] SORTIE_INLINE bool has_fine_entropy() const { return fine_entropy != 0; }
};

struct WorldParams {
  Extent extent;
  Extent tiles;
  Layout layout;
  Chance has_object, is_f;
  LogOdds prior = 0, class_prior = 0;
  std::int32_t prior_doubt = 0, prior_fine_entropy = 0;  // As a cell stores them.
};

/// `Sensor::look_at` for each offset from a vehicle on a cell's centre; no evidence out of range.
struct Stencil {
  bool tabulated = false;  // Not where it would outgrow the caches.
  int pitch = 0;
  int centre = 0;
  Table<std::int32_t> evidence{}, error_below{};

  [[nodiscard]] SORTIE_INLINE int index(Place place, int x, int y) const {
    return centre + (y - place.y) * pitch + (x - place.x);
  }
};

struct SensorParams {
  Sensor model;
  Disc footprint;
  Disc gate;  // Where β is high enough for a decision.
  Stencil stencil;
};

struct DecisionParams {
  LogOdds open_below = 0;             // H_s > ε.
  LogOdds found_from = 0;             // ℓ_s > 0 and H_s ≤ ε_s.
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
  Disc reach;  // Equation (17): the part of the footprint within one move.
  std::int64_t max_steps = 0;
};

enum class Curve : std::uint8_t {
  kUncertainty,
  kStandingMisses,
  kStandingFalseAlarms,
  kFGivenG,
  kGGivenF,
  kCount
};
inline constexpr int kCurveCount = static_cast<int>(Curve::kCount);

struct CurveParams {
  int points = 0;
  Table<std::int64_t> steps;  // Ascending, with one more that no mission reaches.
  double uncertainty_per_entropy_unit = 0;
};

struct Params {
  WorldParams world;
  SensorParams search_sensor, classify_sensor;
  DecisionParams decision;
  VehicleParams vehicle;
  CurveParams curves;
};

}  // namespace sortie::search
