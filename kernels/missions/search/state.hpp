#pragma once

// All that a mission keeps outside its workspace. Every member of the team holds the same copy.

#include <array>
#include <cstdint>

#include "kernels/core/fixed_sum.hpp"
#include "kernels/core/tile_draws.hpp"
#include "kernels/missions/search/belief/risk_table.hpp"
#include "kernels/missions/search/scenario/geometry.hpp"

namespace sortie::search {

struct Vehicle {
  Place position;
  Place place;                      // Where it looks from.
  CellId classified = kNoCell;      // By its last step, unless that was a search step.
  CellId most_uncertain = kNoCell;  // Of the open cells within one move, as of its last look.
  bool dwelling = true;             // It skips its next move.

  SORTIE_INLINE void jump_to(Place target) {
    position = target;
    place = target.rounded();
    classified = kNoCell;
  }
};

/// A cell's class is looked at while its belief lies strictly between these.
struct ClassBounds {
  std::int32_t lower = 0, upper = 0;

  [[nodiscard]] SORTIE_INLINE bool hold(std::int32_t belief) const {
    return belief > lower && belief < upper;
  }
};

struct alignas(16) QueuedCell {
  CellId cell;
  float distance_squared;
  ClassBounds bounds;  // At the cost of a look as it was when the cell was queued.

  /// The nearer comes first, and then the lower cell index.
  SORTIE_INLINE friend bool operator<(const QueuedCell& a, const QueuedCell& b) {
    const auto key = [](const QueuedCell& own) SORTIE_LAMBDA {
      return (std::int64_t{float_bits(own.distance_squared)} << 32) + own.cell;
    };
    return key(a) < key(b);
  }
};

/// The cells that are to be classified from here, nearest first.
struct ClassifyQueue {
  int next = 0, size = 0;

  [[nodiscard]] SORTIE_INLINE bool is_empty() const { return next == size; }
};

enum class Activity : std::uint8_t { kRest, kSearch, kClassify };

/// What a steered vehicle is to do in its next step.
struct Order {
  Place target;
  Activity activity;
};

struct Destination {
  CellId target = kNoCell;
  Place goal;  // Where the vehicle means to look at the target from.
};

/// What a policy remembers of one vehicle.
struct PolicyState {
  Destination destination;
  std::array<std::uint64_t, 2> members{};  // The bytes of the policy's own object.
  bool resting = false;
};

/// A vehicle's own part of the State. It waits in the workspace while another takes its turn.
struct VehicleState {
  Vehicle vehicle;
  ClassifyQueue queue;
  PolicyState policy_state;
};

/// How uncertain the search still is, kept up to date by differences, and what follows from that.
struct Uncertainty {
  FixedSum entropy;
  int open_cells = 0;
  float floors = 1;                  // J*, over its least. A look costs γ·J*.
  AxisPoint price;                   // The same, on DecisionParams::floors.
  std::int32_t unsettled_below = 0;  // H_c > H_d while |ℓ_c| is below this.

  [[nodiscard]] SORTIE_INLINE bool done() const { return open_cells == 0; }
};

/// Of all vehicles together.
struct Effort {
  Length distance = 0;
  std::int64_t search_steps = 0, classify_steps = 0, observations = 0;
  int found = 0;  // How many more objects are believed present than at the start.
  int distance_samples = 0;
};

struct Clock {
  std::int64_t steps = 0;
  int samples = 0;
};

struct State : VehicleState {
  bool started = false;
  bool busy = false;  // Some vehicle acted in the last round.
  int vehicle_index = 0;
  Uncertainty uncertainty;
  Effort effort;
  Clock clock;
  DrawStream search_draws;
};

}  // namespace sortie::search
