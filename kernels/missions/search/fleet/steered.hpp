#pragma once

// A batch of searches whose vehicles take their orders from outside. Each launch gives every
// mission its orders, flies it until it needs the next, and updates what a planner may see. Its
// code is in steered_body.hpp, which only the launchers need.

#include <array>
#include <cstddef>
#include <cstdint>

#include "kernels/missions/search/kernel.hpp"

namespace sortie::search {

/// What a step is worth to a learner: these weights times the changes in it.
struct Rewards {
  float information = 0;  // Nats of search entropy removed.
  float found = 0;        // Objects that came to be believed present.
  float seconds = 0, distance = 0;
  std::array<float, static_cast<int>(Metric::kCount)> at_end{};  // Times each final metric.
};

/// Each array has a row for each mission.
struct SteeredArrays {
  // The orders, for each vehicle.
  double* targets;  // x and y, in metres.
  bool *classify, *rest;

  // Maps of whole tiles, in rows from the south.
  float* belief;
  float* class_belief;  // Only for a planner that chooses when to classify.
  double* positions;    // Of each vehicle.
  bool* busy;           // A vehicle that is classifying takes no orders.
  std::int64_t *mission, *step;
  double* time;
  float* reward;
  bool *done, *completed, *cut_short;
  bool* waits;  // For orders.

  State* states;
  std::byte* workspaces;
};

/// All of a steered kernel that does not depend on the width of a belief.
struct SteeredBatch {
  SteeredArrays arrays{};
  Point first_centre;  // Of the south-west cell, in metres.
  std::size_t workspace_bytes = 0;
  int map_pitch = 0, map_cells = 0;

  bool has_float_targets = false;  // `targets` holds floats, as a learner on a GPU gives them.
  bool begins = false;             // This launch starts the missions, and takes no orders.
  std::int64_t first_mission = 0;
  /// If above 0, a mission that is done gives way to the one this many later.
  std::int64_t restart_stride = 0;
  bool shows_every_step = false;  // For a replay.
  Rewards rewards;
};

template <class Belief>
struct SteeredKernel {
  using Metric = search::Metric;
  struct State {
    bool has_orders;
    float reward;
  };
  static constexpr int kMissionsPerItem = 1;
  static constexpr bool kIsLarge = true;

  Kernel<Belief> search;
  SteeredBatch batch;

  [[nodiscard]] SORTIE_INLINE Needs needs() const {
    return {.workspace_bytes = Needs().workspace_bytes,
            .curve_samples = search.needs().curve_samples};
  }

  /// The number of a work item is its row in the arrays.
  template <TileTeam Team>
  SORTIE_TEAM_FN bool advance(const Team& team, const WorkItem& item, State& state) const;
};

}  // namespace sortie::search
