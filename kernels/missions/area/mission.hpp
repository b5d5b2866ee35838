#pragma once

// A work item's missions. Their objects are dealt to the lanes together, so the lanes are full
// whether a mission has one object or thousands.

#include <cstdint>

#include "kernels/backend/stats/sums.hpp"
#include "kernels/missions/area/kernel.hpp"
#include "kernels/missions/area/passes.hpp"

namespace sortie::area {

template <LaneTeam Team>
class Missions {
 public:
  SORTIE_INLINE Missions(const Team& team, const Kernel& kernel, const WorkItem& item,
                         const MissionMemory& memory)
      : team_(team),
        kernel_(kernel),
        item_(item),
        memory_(memory),
        context_{kernel.scenario, item.tables, item.shared_tables,
                 Draws(*item.key, item.first_mission),
                 kernel.tabulates_errors ? memory.errors : nullptr} {}

  /// Returns the most objects that any of the missions has.
  [[nodiscard]] SORTIE_INLINE int begin() const {
    Int most = 0;
    for_each_mission_strip([&](const Strip<Team>& strip) SORTIE_LAMBDA {
      const Int objects = count_of(kernel_.objects, strip.column, 0);
      most = max(most, only_if(strip.live, objects));
      store_lanes(memory_.objects + strip.x, only_if(strip.live, objects));
      store_lanes(memory_.false_contacts + strip.x,
                  count_of(kernel_.false_contacts, strip.column, 1));
      const bool counts_finds = strip.x == 0 || !kernel_.has_single_objects;
      for (int row = 0; counts_finds && row < curves() * (kCurvePoints + 1); ++row)
        store_lanes(memory_.finds_at(0, row) + strip.x, Int(0));
    });
    if (kernel_.tabulates_errors) draw_errors();
    team_.for_each_index(item_.missions,
                         [&](int mission) SORTIE_LAMBDA { memory_.progress[mission] = {}; });
    return -team_.least(-most);
  }

  SORTIE_INLINE void search_round(int round) const {
    const int first = round * kObjectsPerRound;
    const auto in_round = [&](int mission) SORTIE_LAMBDA {
      return min(max(memory_.objects[mission] - first, 0), int{kObjectsPerRound});
    };
    team_.once([&]() SORTIE_LAMBDA { *memory_.round_size = 0; });
    team_.for_each_index(item_.missions, [&](int mission) SORTIE_LAMBDA {
      const int count = in_round(mission);
      std::int32_t* const entries = memory_.round + (memory_.progress[mission].first_in_round =
                                                         Team::claim(memory_.round_size, count));
      for (int object = 0; object < count; ++object)
        entries[object] = (first + object) * kMissions + mission;
    });
    const bool is_ordered = Team::kMembers > 1 && kernel_.scenario.routes.grid.width > 0;
    if constexpr (Team::kMembers > 1) {
      if (is_ordered) order_by_segments();
    }
    team_.for_each_strip(
        {.right = *memory_.round_size, .top = 1}, [&](const Strip<Team>& strip) SORTIE_LAMBDA {
          const int index = is_ordered ? memory_.order[strip.x] : strip.x;
          const Object<Team> object =
              object_of(only_if(strip.live, Team::load(memory_.round + index)));
          const Fate<Team> fate =
              search_for(context_, object, memory_.passes.of_index<Team, float, Float>(strip.x));
          store_lanes(memory_.miss_chances + index, fate.miss_chance);
          store_lanes(memory_.times + index, fate.time);
          store_lanes(memory_.round + index, curve_points(fate.time));
        });
    team_.for_each_index(item_.missions, [&](int mission) SORTIE_LAMBDA {
      take_in(mission, in_round(mission), round == 0);
    });
  }

  SORTIE_INLINE void finish() const {
    team_.for_each_index(item_.missions, [&](int mission) SORTIE_LAMBDA { report(mission); });
    for (int curve = 0; curve < curves(); ++curve)
      kernel_.has_single_objects ? count_curve(curve) : sum_curve(curve);
  }

 private:
  using Int = Team::Int;
  using Float = Team::Float;
  static constexpr int kMissions = Kernel::kMissionsPerItem;
  static constexpr int kMissionBits = 8;
  static_assert(kMissions == 1 << kMissionBits);
  static constexpr int kPointBits = 8;
  static constexpr int kHalfBits = 11;  // Of a share.

  [[nodiscard]] SORTIE_INLINE int curves() const { return kernel_.curves_differ ? kCurves : 1; }

  template <class Visit>
  SORTIE_INLINE void for_each_mission_strip(const Visit& visit) const {
    team_.for_each_strip({.right = item_.missions, .top = 1}, visit);
  }

  [[nodiscard]] SORTIE_INLINE Int count_of(const Choices& counts, Int mission, int which) const {
    if (counts.count == 1) return counts.slots.in(item_.tables)->own;
    const auto draws = context_.draws.block_of_later(Purpose::kCounts, mission, Int(which));
    return choose(counts, item_.tables, draws.a, draws.b);
  }

  SORTIE_INLINE void draw_errors() const {
    const Routes& routes = kernel_.scenario.routes;
    const int blocks = routes.draws / 4;  // Of four draws, in one mission.
    const float per_block = 1 / to_float(blocks);
    team_.for_each_strip(
        {.right = item_.missions * blocks, .top = 1}, [&](const Strip<Team>& strip) SORTIE_LAMBDA {
          const Int mission = truncate((to_float(strip.column) + 0.5F) * per_block);
          const auto [a, b, c, d] = error_words(context_, mission, strip.column - mission * blocks);
          store_fours(memory_.errors + 4 * strip.x, error_of(routes, a), error_of(routes, b),
                      error_of(routes, c), error_of(routes, d));
        });
  }

  [[nodiscard]] SORTIE_INLINE Object<Team> object_of(Int entry) const {
    return {context_, entry & (kMissions - 1), entry >> kMissionBits};
  }

  /// A warp waits for its slowest lane. So it takes a round's objects in the order of how many
  /// segments come near each, by a counting sort.
  SORTIE_INLINE void order_by_segments() const {
    constexpr int kClasses = kMostMembers;
    const Routes::Grid& grid = kernel_.scenario.routes.grid;
    std::int32_t* const ranks = memory_.order + MissionMemory::kRoundSize;  // With their classes.
    std::int32_t* const sizes = ranks + MissionMemory::kRoundSize;
    team_.for_each_index(kClasses, [&](int each) SORTIE_LAMBDA { sizes[each] = 0; });
    team_.for_each_index(*memory_.round_size, [&](int index) SORTIE_LAMBDA {
      const std::int32_t* const first =
          grid.firsts.in(item_.tables) + cell_of(grid, object_of(memory_.round[index]).start);
      const int own = min(first[1] - first[0], kClasses - 1);
      ranks[index] = Team::claim(sizes + own) * kClasses + own;
    });
    team_.once([&]() SORTIE_LAMBDA {
      for (int each = 0, before = 0; each < kClasses; ++each)
        sizes[each] = (before += sizes[each]) - 1;  // Now the last place of its class.
    });
    team_.for_each_index(*memory_.round_size, [&](int index) SORTIE_LAMBDA {
      memory_.order[sizes[ranks[index] % kClasses] - ranks[index] / kClasses] = index;
    });
  }

  /// The first point of each curve at which an object counts as found, that by distance in the
  /// higher bits.
  [[nodiscard]] SORTIE_INLINE Int curve_points(Float time) const {
    const auto point_from = [&](Float place) SORTIE_LAMBDA {
      const Float on_axis = clamped(place, to_float(kCurvePoints - 1));
      return select(time < kNever,
                    count_if(truncate(on_axis), to_float(truncate(on_axis)) < on_axis),
                    Int(kCurvePoints));
    };
    const Int by_time = point_from(time * kernel_.points_per_second);
    if (!kernel_.curves_differ) return by_time;
    const Routes& routes = kernel_.scenario.routes;
    Float flown = 0.0F;
    for (int vehicle = 0; vehicle < routes.vehicle_count; ++vehicle)
      flown = flown + min(time, Float(routes.vehicles.in(item_.tables)[vehicle].seconds));
    return by_time + (point_from(flown * kernel_.points_per_vehicle_second) << kPointBits);
  }

  SORTIE_INLINE void take_in(int mission, int count, bool is_first_round) const {
    MissionMemory::Progress progress = memory_.progress[mission];
    const float* const miss_chances = memory_.miss_chances + progress.first_in_round;
    const float* const times = memory_.times + progress.first_in_round;
    const std::int32_t* const points = memory_.round + progress.first_in_round;
    const auto count_find = [&](int curve, int point) SORTIE_LAMBDA {
      std::int32_t* const finds = memory_.finds_at(curve, point);
      kernel_.has_single_objects ? Team::claim(finds) : ++finds[mission];
    };
    if (is_first_round && count > 0) progress.first_time = times[0];
    for (int object = 0; object < count; ++object) {
      progress.miss_chances += miss_chances[object];
      progress.found += static_cast<int>(times[object] < kNever);
      progress.last_time = max(progress.last_time, times[object]);
      count_find(0, points[object] & ((1 << kPointBits) - 1));
    }
    for (int object = 0; kernel_.curves_differ && object < count; ++object)
      count_find(1, points[object] >> kPointBits);
    memory_.progress[mission] = progress;
  }

  SORTIE_INLINE void report(int mission) const {
    const auto [miss_chances, found, first_time, last_time, unused] = memory_.progress[mission];
    const int objects = memory_.objects[mission];
    const int false_contacts = memory_.false_contacts[mission];
    const auto given_objects = [&](double value)
                                   SORTIE_LAMBDA { return objects > 0 ? value : kAbsent; };
    const double hidden = kernel_.scenario.undetectable;
    const double miss_chance = hidden + (1 - hidden) * (miss_chances / max(objects, 1));
    const MetricRow<Metric> row(item_, mission);
    row.set(Metric::kObjects, objects);
    row.set(Metric::kFound, found);
    row.set(Metric::kMissed, objects - found);
    row.set(Metric::kAnyMissed, found < objects);
    row.set(Metric::kFoundShare, given_objects(static_cast<double>(found) / max(objects, 1)));
    row.set(Metric::kSuccess, given_objects(1 - miss_chance));
    row.set(Metric::kMissChance, given_objects(miss_chance));
    row.set(Metric::kSecondsToFind, given_objects(min<double>(first_time, kernel_.seconds)));
    row.set(Metric::kSecondsToAll, min<double>(last_time, kernel_.seconds));
    row.set(Metric::kFalseContacts, false_contacts);
    row.set(Metric::kSeconds,
            kernel_.seconds + (found + false_contacts) * kernel_.seconds_per_contact);
    row.set(Metric::kDistance, kernel_.distance);
    row.set(Metric::kFirstFound, given_objects(first_time < kNever ? 1 : 0));
    row.set(Metric::kAllFound, found == objects);
    row.set(Metric::kSuccessBound, kernel_.success_bound);
  }

  /// The sums of shares, and of their squares, are in units of 2^-22 and its square.
  SORTIE_INLINE void store_sums(int curve, int point, Uint128 shares, Uint128 squares) const {
    constexpr int kSpareBits = 62 - 2 * kHalfBits;  // Of a CurveSample.
    CurveSums* const both = reinterpret_cast<CurveSums*>(item_.curves) + point * kCurves;
    for (int each = curve; each < kCurves; ++each)
      both[each] = {shares << kSpareBits, squares << 2 * kSpareBits,
                    static_cast<std::uint64_t>(squares >> (128 - 2 * kSpareBits))};
  }

  SORTIE_INLINE void count_curve(int curve) const {
    team_.once([&]() SORTIE_LAMBDA {
      std::int32_t found = 0;
      for (int point = 0; point < kCurvePoints; ++point)
        *memory_.finds_at(curve, point) = found += *memory_.finds_at(curve, point);
    });
    team_.for_each_index(kCurvePoints, [&](int point) SORTIE_LAMBDA {
      const Uint128 found = *memory_.finds_at(curve, point);
      store_sums(curve, point, found << 2 * kHalfBits, found << 4 * kHalfBits);
    });
  }

  /// A share is rounded to 22 bits, and squared in halves, so that 32-bit lanes hold its sums.
  SORTIE_INLINE void sum_curve(int curve) const {
    std::int32_t* const scales = memory_.round;  // As floats. The rounds are over.
    for_each_mission_strip([&](const Strip<Team>& strip) SORTIE_LAMBDA {
      Team::store(scales + strip.x,
                  float_bits(to_float(1 << 2 * kHalfBits) /
                             to_float(max(Team::load(memory_.objects + strip.x), Int(1)))));
    });
    for (int point = 0; point < kCurvePoints; ++point) {
      Int shares = 0;
      Int highs = 0;
      Int mixed = 0;
      Int lows = 0;
      for_each_mission_strip([&](const Strip<Team>& strip) SORTIE_LAMBDA {
        std::int32_t* const finds = memory_.finds_at(curve, point) + strip.x;
        const Int found =
            point == 0 ? Team::load(finds) : Team::load(finds) + Team::load(finds - kMissions);
        Team::store(finds, found);
        const Float scale = float_from_bits(Team::load(scales + strip.x));
        const Int share = min(truncate(multiply_add(to_float(found), scale, Float(0.5F))),
                              Int(1 << 2 * kHalfBits));
        const Int high = share >> kHalfBits;
        const Int low = share & ((1 << kHalfBits) - 1);
        shares = shares + share;
        highs = highs + high * high;
        mixed = mixed + high * low;
        lows = lows + low * low;
      });
      const auto total = [&](Int lanes)
                             SORTIE_LAMBDA { return Uint128{as_unsigned(team_.sum(lanes))}; };
      const Uint128 squares =
          (total(highs) << 2 * kHalfBits) + (total(mixed) << (kHalfBits + 1)) + total(lows);
      const Uint128 all_shares = total(shares);
      team_.once([&]() SORTIE_LAMBDA { store_sums(curve, point, all_shares, squares); });
    }
  }

  const Team& team_;
  const Kernel& kernel_;
  const WorkItem& item_;
  const MissionMemory& memory_;
  Context context_;
};

template <LaneTeam Team>
SORTIE_TEAM_FN bool Kernel::advance(const Team& team, const WorkItem& item, State& state) const {
  Arena arena(item.workspace);
  const MissionMemory memory(arena, *this);
  const Missions<Team> missions(team, *this, item, memory);
  if (state.round == 0) state.most_objects = missions.begin();
  missions.search_round(state.round++);
  if (state.round * kObjectsPerRound < state.most_objects) return false;
  missions.finish();
  return true;
}

}  // namespace sortie::area
