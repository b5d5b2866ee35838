#pragma once

// Section VI of Wang et al.: one cell, looked at with a fixed accuracy and cost until no look pays.
// The belief moves a fixed step up or down, so a mission is a walk between two barriers. Each lane
// flies a mission of its own.

#include <cstdint>

#include "kernels/core/team.hpp"
#include "kernels/core/work_item.hpp"

namespace sortie::cell {

enum class Metric : std::uint8_t { kLooks, kError, kMiss, kFalseAlarm, kRisk, kCompleted, kCount };

struct Kernel {
  using Metric = cell::Metric;
  struct State {};
  static constexpr int kMissionsPerItem = 128;

  Chance has_object, wrong_look;
  // In positive looks less negative ones: the walk goes on strictly between the barriers.
  std::int32_t lower_barrier = 0, upper_barrier = 0, present_from = 0;
  std::int32_t max_looks = 0;
  double cost = 0;

  [[nodiscard]] SORTIE_INLINE static Needs needs() {
    return {.workspace_bytes = sizeof(std::int32_t) * kMissionsPerItem};
  }

  template <LaneTeam Team>
  SORTIE_TEAM_FN bool advance(const Team& team, const WorkItem& item, State& /*state*/) const {
    auto* outcomes = reinterpret_cast<std::int32_t*>(item.workspace);
    team.for_each_strip(
        {.right = item.missions, .top = 1}, [&](const Strip<Team>& strip) SORTIE_LAMBDA {
          team.store(outcomes + strip.x, walk(item, strip, [](auto... /*look*/) SORTIE_LAMBDA {}));
        });
    team.for_each_index(item.missions, [&](int mission) SORTIE_LAMBDA {
      const std::int32_t looks = outcomes[mission] / kLook;
      const double error = (outcomes[mission] & kWrong) != 0 ? 1 : 0;
      const MetricRow<Metric> row(item, mission);
      row.set(Metric::kLooks, looks);
      row.set(Metric::kError, error);
      const bool object = (outcomes[mission] & kObject) != 0;
      row.set(Metric::kMiss, object ? error : kAbsent);
      row.set(Metric::kFalseAlarm, object ? kAbsent : error);
      row.set(Metric::kRisk, error + cost * looks);
      row.set(Metric::kCompleted, (outcomes[mission] & kCutShort) == 0);
    });
    return true;
  }

  /// Returns each lane's outcome. `observe(truth, looking, net)` sees every look.
  template <LaneTeam Team, class Observe>
  [[nodiscard]] SORTIE_INLINE Team::Int walk(const WorkItem& item, const Strip<Team>& strip,
                                             const Observe& observe) const {
    using Int = Team::Int;
    Int net = 0;
    Int looks = 0;
    const auto undecided = [&]() SORTIE_LAMBDA {
      return strip.live && net > lower_barrier && net < upper_barrier;
    };
    const auto block = [&](int index) SORTIE_LAMBDA {
      return Draws(*item.key, item.first_mission)
          .block_of_later(Purpose::kSearchLook, strip.column, Int(index));
    };

    auto draws = block(0);
    const auto truth = has_object.happens(as_signed(draws.a));
    const auto look = [&](Team::Word draw) SORTIE_LAMBDA {
      const auto looking = undecided() && looks < max_looks;
      net = net +
            only_if(looking, select(truth != wrong_look.happens(as_signed(draw)), Int(1), Int(-1)));
      looks = count_if(looks, looking);
      observe(truth, looking, net);
    };
    for (int index = 1;; ++index) {
      look(draws.b);
      look(draws.c);
      look(draws.d);
      if (!any_lane(undecided() && looks < max_looks)) break;
      draws = block(index);
      look(draws.a);
    }
    return looks * kLook + only_if((net >= present_from) != truth, Int(kWrong)) +
           only_if(undecided(), Int(kCutShort)) + only_if(truth, Int(kObject));
  }

 private:
  // An outcome is packed as the number of looks, over three flags.
  static constexpr std::int32_t kWrong = 1;
  static constexpr std::int32_t kCutShort = 2;
  static constexpr std::int32_t kObject = 4;
  static constexpr std::int32_t kLook = 8;
};

}  // namespace sortie::cell
