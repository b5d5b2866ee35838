#pragma once

// The `area-search` mission: objects as points, and sensors by the pass. All missions share the
// routes, so each lane follows one object. Its code is in mission.hpp, which only the launchers
// need.

#include <cstddef>
#include <cstdint>

#include "kernels/core/members.hpp"
#include "kernels/missions/area/scenario.hpp"

namespace sortie::area {

enum class Metric : std::uint8_t {
  kObjects,
  kFound,
  kMissed,
  kAnyMissed,
  kFoundShare,
  kSuccess,
  kMissChance,
  kSecondsToFind,
  kSecondsToAll,
  kFalseContacts,
  kSeconds,
  kDistance,
  kFirstFound,
  kAllFound,
  kSuccessBound,
  kCount
};

enum class Curve : std::uint8_t { kFoundByTime, kFoundByDistance };
inline constexpr int kCurves = 2;
inline constexpr int kCurvePoints = 51;

struct Kernel {
  using Metric = area::Metric;
  static constexpr int kMissionsPerItem = kMissionsPerSummedItem;
  static constexpr bool kIsLarge = true;

  struct State {
    std::int32_t round;
    std::int32_t most_objects;  // Of any mission of the work item.
  };

  Scenario scenario;
  Choices objects{}, false_contacts{};  // Their numbers in one mission.
  /// Where each mission has exactly one, the curves need only count the finds of all missions
  /// together.
  bool has_single_objects = false;
  /// Where a mission's objects use each navigation error more than once, all are drawn beforehand.
  bool tabulates_errors = false;
  /// Where routes last equally long, the two curves are the same.
  bool curves_differ = false;
  float points_per_second = 0;          // On the axis of `found_by_time`.
  float points_per_vehicle_second = 0;  // On that of `found_by_distance`.
  double seconds = 0, distance = 0;     // Of the longest route, and of all.
  double seconds_per_contact = 0;
  double success_bound = kAbsent;
  std::size_t workspace_bytes = 0;

  [[nodiscard]] SORTIE_INLINE Needs needs() const {
    return {.workspace_bytes = workspace_bytes,
            .curve_samples = kCurvePoints * kCurves,
            .sums_curves = true};
  }

  template <LaneTeam Team>
  SORTIE_TEAM_FN bool advance(const Team& team, const WorkItem& item, State& state) const;
};

/// Room for each lane's passes, where they must be kept.
SORTIE_INLINE MemberArrays pass_memory(Arena& arena, const Scenario& scenario) {
  return {arena, only_if<std::int64_t>(scenario.keeps_passes(),
                                       Scenario::kMostCorrelatedPasses * sizeof(float))};
}

/// A work item takes its missions' objects in rounds, of up to this many from each.
inline constexpr int kObjectsPerRound = 32;

struct MissionMemory {
  static constexpr int kMissions = Kernel::kMissionsPerItem;
  static constexpr int kRoundSize = kMissions * kObjectsPerRound + kMostLanes;

  /// What has come of one mission's objects so far.
  struct Progress {
    double miss_chances;
    std::int32_t found;
    float first_time, last_time;  // Of its first object, and the latest of all.
    std::int32_t first_in_round;
  };

  SORTIE_INLINE MissionMemory(Arena& arena, const Kernel& kernel)
      : objects(arena.take<std::int32_t>(kMissions)),
        false_contacts(arena.take<std::int32_t>(kMissions)),
        progress(arena.take<Progress>(kMissions)),
        errors(arena.take<float>(only_if(
            kernel.tabulates_errors, kernel.scenario.routes.draws * kMissions + 4 * kMostLanes))),
        passes(pass_memory(arena, kernel.scenario)),
        round_size(arena.take<std::int32_t>(1)),
        round(arena.take<std::int32_t>(kRoundSize)),
        order(arena.take<std::int32_t>(
            only_if(kernel.scenario.routes.grid.width > 0, 2 * kRoundSize + kMostMembers))),
        miss_chances(arena.take<float>(kRoundSize)),
        times(arena.take<float>(kRoundSize)),
        finds(arena.take<std::int32_t>((kernel.curves_differ ? kCurves : 1) * (kCurvePoints + 1) *
                                       kMissions)) {}

  [[nodiscard]] SORTIE_INLINE std::int32_t* finds_at(int curve, int point) const {
    return finds + (curve * (kCurvePoints + 1) + point) * kMissions;
  }

  // Of each mission.
  std::int32_t *objects, *false_contacts;
  Progress* progress;
  float* errors;  // By mission, and then by draw.
  MemberArrays passes;
  // Of each object of a round.
  std::int32_t* round_size;
  std::int32_t* round;  // Its number · 256 + its mission; afterwards, its points of the curves.
  std::int32_t* order;  // For `order_by_segments`.
  float *miss_chances, *times;
  /// How many each mission found since the point before. A last point takes those never found.
  std::int32_t* finds;
};

}  // namespace sortie::area
