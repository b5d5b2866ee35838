#pragma once

// The final answers of a mission that has ended, held against the truth.

#include <cstdint>

#include "kernels/missions/search/state.hpp"

namespace sortie::search {

struct Score {
  int objects = 0, misses = 0, false_alarms = 0, misclassified = 0, looked_at = 0;
  // The least |ℓ|; and the least lean towards each answer, which unequal costs can make negative.
  LogOdds least_sure = kSaturation, least_sure_absent = kSaturation,
          least_sure_present = kSaturation;
  double entropy = 0, expected_misses = 0, expected_false_alarms = 0;
};

/// Calls `visit(box, started)` for each tile.
template <SearchMission Mission, class Visit>
SORTIE_INLINE void for_each_tile(const Mission& mission, const Visit& visit) {
  const Extent tiles = mission.params.world.tiles;
  for (int y = 0; y < tiles.height; ++y) {
    for (int x = 0; x < tiles.width; ++x) {
      visit(mission.world.tile_box(x, y), (mission.world.summary(x, y) & tile::kStarted) != 0);
    }
  }
}

template <SearchMission Mission>
SORTIE_TEAM_FN void count_started_tiles(const Mission& mission, Score& score) {
  using Int = Mission::Int;
  const auto& team = mission.team;
  const auto& world = mission.world;
  Int objects = 0;
  Int misses = 0;
  Int false_alarms = 0;
  Int misclassified = 0;
  Int looked_at = 0;
  Int least_sure = kSaturation;
  Int least_sure_absent = kSaturation;
  Int least_sure_present = kSaturation;
  for_each_tile(mission, [&](Box box, bool started) SORTIE_LAMBDA {
    if (!started) return;
    team.for_each_strip(box, [&](const Mission::Strip& strip) SORTIE_LAMBDA {
      for (int y = strip.y; y < strip.y + strip.rows; ++y) {
        const Int belief =
            select(strip.live, team.load(world.belief(strip.x, y)), Int(-kSaturation));
        const Int flags_word = only_if(strip.live, team.load(world.flags(strip.x, y)));
        const Int kind = team.load(world.classes(strip.x, y));
        const auto object = cell_flags::has_object(flags_word);
        const auto present = belief > mission.present_above();
        const auto wrong_class =
            ((kind & class_word::kBelief) > 0) == ((kind & class_word::kIsF) == 0);
        objects = count_if(objects, object);
        misses = count_if(misses, object && !present);
        false_alarms = count_if(false_alarms, !object && present);
        misclassified = count_if(misclassified, object && present && wrong_class);
        looked_at = count_if(looked_at, (flags_word & cell_flags::kLookedAt) > 0);
        least_sure = min(least_sure, abs(belief));
        least_sure_absent = min(least_sure_absent, select(present, Int(kSaturation), -belief));
        least_sure_present = min(least_sure_present, select(present, belief, Int(kSaturation)));
      }
    });
  });
  score.objects = team.sum(objects);
  score.misses = team.sum(misses);
  score.false_alarms = team.sum(false_alarms);
  score.misclassified = team.sum(misclassified);
  score.looked_at = team.sum(looked_at);
  score.least_sure = team.least(least_sure);
  score.least_sure_absent = team.least(least_sure_absent);
  score.least_sure_present = team.least(least_sure_present);
}

/// The chance that each of a row's cells holds an object, and that it does not.
template <SearchMission Mission>
SORTIE_INLINE auto posterior_of(const Mission& mission, const typename Mission::Strip& strip, int y,
                                typename Mission::Int belief, typename Mission::Float error) {
  using Float = Mission::Float;
  struct {
    Float object, empty;
  } chances{select(belief > 0, 1.0F - error, error), select(belief > 0, error, 1.0F - error)};
  if constexpr (Mission::kIsGeneral) {
    const Float hidden = mission.hidden_chance(strip, y);
    chances = {chances.object + chances.empty * hidden, chances.empty * (1.0F - hidden)};
  }
  return chances;
}

/// Sums the entropy and the chances of error. Each sum is scaled to its own largest term, so it
/// keeps its relative accuracy even near 1e-28.
template <SearchMission Mission>
SORTIE_TEAM_FN void sum_errors_and_entropy(const Mission& mission, Score& score) {
  using Float = Mission::Float;
  constexpr float kLargestTerm = 0x1p26F;
  float most_hidden = 0;
  if constexpr (Mission::kIsGeneral) most_hidden = mission.general.ground.most_hidden;
  const float entropy_scale = kLargestTerm / error_and_entropy(score.least_sure).entropy;
  const float absent_scale =
      kLargestTerm / (error_and_entropy(max(score.least_sure_absent, 0)).error + most_hidden);
  const float present_scale =
      kLargestTerm / error_and_entropy(max(score.least_sure_present, 0)).error;
  FixedTotal<typename Mission::Team> entropy;
  FixedTotal<typename Mission::Team> absent;
  FixedTotal<typename Mission::Team> present;
  for_each_tile(mission, [&](Box box, bool started) SORTIE_LAMBDA {
    if (!started) return;
    mission.team.for_each_strip(box, [&](const Mission::Strip& strip) SORTIE_LAMBDA {
      Float strip_entropy = 0.0F;  // A strip's column is summed in the same order by every team.
      Float strip_absent = 0.0F;
      Float strip_present = 0.0F;
      for (int y = strip.y; y < strip.y + strip.rows; ++y) {
        const auto belief =
            only_if(strip.live, mission.team.load(mission.world.belief(strip.x, y)));
        const auto cell_terms = error_and_entropy(abs(belief));
        const auto [object, empty] = posterior_of(mission, strip, y, belief, cell_terms.error);
        strip_entropy = strip_entropy + cell_terms.entropy;
        strip_absent = strip_absent + only_if(belief <= mission.present_above(), object);
        strip_present = strip_present + only_if(belief > mission.present_above(), empty);
      }
      entropy.add(only_if(strip.live, strip_entropy) * entropy_scale);
      absent.add(only_if(strip.live, strip_absent) * absent_scale);
      present.add(only_if(strip.live, strip_present) * present_scale);
    });
  });
  score.entropy = entropy.sum(mission.team) / entropy_scale;
  score.expected_misses = absent.sum(mission.team) / absent_scale;
  score.expected_false_alarms = present.sum(mission.team) / present_scale;
}

/// Adds the tiles that were never started. Their truth is drawn here, and never stored.
template <SearchMission Mission>
SORTIE_TEAM_FN void add_unstarted_tiles(const Mission& mission, Score& score) {
  const WorldParams& world = mission.params.world;
  const bool present = world.prior > 0;
  int cells = 0;
  typename Mission::Int lane_objects = 0;
  typename Mission::Int lane_f = 0;
  for_each_tile(mission, [&](Box box, bool started) SORTIE_LAMBDA {
    if (started) return;
    cells += box.area();
    mission.team.for_each_strip(box, [&](const Mission::Strip& strip) SORTIE_LAMBDA {
      const auto objects = mission.world.truth_draws(Purpose::kObjects, strip);
      const auto has_object = [&](int row) SORTIE_LAMBDA {
        return strip.live && world.has_object.happens(objects[row]);
      };
      strip.for_each_row(
          [&](int row) SORTIE_LAMBDA { lane_objects = count_if(lane_objects, has_object(row)); });
      if (!present) return;
      const auto kinds = mission.world.truth_draws(Purpose::kClasses, strip);
      strip.for_each_row([&](int row) SORTIE_LAMBDA {
        lane_f = count_if(lane_f, has_object(row) && world.is_f.happens(kinds[row]));
      });
    });
  });
  if (cells == 0) return;

  const int objects = mission.team.sum(lane_objects);
  const int f_objects = mission.team.sum(lane_f);
  const ErrorAndEntropy<float> cell_terms = error_and_entropy(abs(world.prior));
  score.objects += objects;
  score.least_sure = min(score.least_sure, abs(world.prior));
  score.entropy += cells * static_cast<double>(cell_terms.entropy);
  if (present) {
    score.false_alarms += cells - objects;
    score.misclassified += world.class_prior > 0 ? objects - f_objects : f_objects;
    score.expected_false_alarms += cells * static_cast<double>(cell_terms.error);
    score.least_sure_present = min(score.least_sure_present, world.prior);
  } else {
    score.misses += objects;
    score.expected_misses += cells * static_cast<double>(cell_terms.error);
    score.least_sure_absent = min(score.least_sure_absent, -world.prior);
  }
}

template <SearchMission Mission>
SORTIE_INLINE Score final_score(const Mission& mission) {
  Score score;
  count_started_tiles(mission, score);
  sum_errors_and_entropy(mission, score);
  if constexpr (!Mission::kIsGeneral) add_unstarted_tiles(mission, score);
  return score;
}

}  // namespace sortie::search
