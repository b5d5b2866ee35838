#pragma once

// The final answers of a mission that has ended, held against the truth.

#include <cstdint>

#include "kernels/missions/search/ground.hpp"

namespace sortie::search {

struct Score {
  int objects = 0, misses = 0, false_alarms = 0, misclassified = 0, looked_at = 0;
  LogOdds least_sure = kSaturation;  // The least |ℓ|.
  double entropy = 0, expected_misses = 0, expected_false_alarms = 0;

  SORTIE_INLINE void count(Bits object, Bits present, Bits wrong_class) {
    objects += count_bits(object);
    misses += count_bits(object & ~present);
    false_alarms += count_bits(present & ~object);
    misclassified += count_bits(object & present & wrong_class);
  }
};

template <class Float>
struct Posterior {
  Float entropy;
  Float object, empty;  // Their chances.
};

/// `hidden` is the chance of an object, given none that can be detected.
template <class Int, class Float>
SORTIE_INLINE Posterior<Float> posterior_at(Int log_odds, Float hidden) {
  const auto [error, entropy] = error_and_entropy(abs(log_odds));
  const Float detectable = select(log_odds > 0, 1.0F - error, error);
  const Float none = select(log_odds > 0, error, 1.0F - error);
  return {
      .entropy = entropy, .object = detectable + none * hidden, .empty = none * (1.0F - hidden)};
}

/// What rounding to beliefs took from a tile's priors. The expected errors of a large world are
/// known well enough to show it.
template <SearchMission Mission>
SORTIE_INLINE Mission::Ints rest_of_priors(const Mission& mission, TileIndex index) {
  using Belief = Mission::Belief;
  const auto& team = mission.team;
  const auto prior =
      only_if(team.template mask<std::int32_t>(mission.world.tile(index).truth.inside),
              team.load_tile(mission.world.ground(mission.item.shared_tables,
                                                  mission.params.world.ground.prior, index)));
  return prior - as_log_odds<Belief>(as_belief<Belief>(prior));
}

/// A block's floats are added in the same order by every team.
template <SearchMission Mission>
SORTIE_INLINE void score_block(const Mission& mission, Box box, Score& score) {
  using Floats = Mission::Floats;
  const auto& team = mission.team;
  typename Mission::Ints least_sure = kSaturation;
  Floats entropy = 0.0F;
  Floats misses = 0.0F;
  Floats false_alarms = 0.0F;
  team.for_each_tile(tiles_under(box), [&](TileIndex index) SORTIE_LAMBDA {
    const auto& tile = mission.world.tile(index);
    const Bits present = tile.marks.present;
    score.count(tile.truth.object, present,
                team.bits(team.load_tile(tile.class_belief.data()) > 0) ^ tile.truth.is_f);
    score.looked_at += count_bits(tile.marks.looked_at);

    const auto log_odds = as_log_odds<typename Mission::Belief>(team.load_tile(tile.belief.data()));
    const float* hidden =
        mission.world.ground(mission.item.shared_tables, mission.params.world.ground.hidden, index);
    const Posterior<Floats> posterior =
        posterior_at(log_odds + rest_of_priors(mission, index), team.load_tile(hidden));
    least_sure = min(least_sure, abs(log_odds));
    entropy = entropy + only_if(team.template mask<float>(tile.truth.inside), posterior.entropy);
    misses =
        misses + only_if(team.template mask<float>(tile.truth.inside & ~present), posterior.object);
    false_alarms = false_alarms + only_if(team.template mask<float>(present), posterior.empty);
  });
  score.least_sure = min(score.least_sure, team.least(least_sure));
  score.entropy += team.sum(entropy);
  score.expected_misses += team.sum(misses);
  score.expected_false_alarms += team.sum(false_alarms);
}

template <SearchMission Mission>
SORTIE_TEAM_FN Score final_score(const Mission& mission) {
  const WorldParams& world = mission.params.world;
  const std::byte* const shared = mission.item.shared_tables;
  Score score;
  int unlaid_cells = 0;
  for (int y = 0; y < world.blocks.height; ++y) {
    for (int x = 0; x < world.blocks.width; ++x) {
      const Box box = mission.world.block_box(x, y);
      // Objects that are believed present have classes to count, so their blocks are laid.
      if (world.presumes_objects) touch(mission, box, block::kLaid);
      if ((mission.world.block_flags(x, y) & block::kLaid) != 0) {
        score_block(mission, box, score);
        continue;
      }
      // Any other is still at its uniform prior. Its truth is drawn here, and never stored.
      unlaid_cells += box.area();
      const bool is_whole = box.area() == kBlockSide * kBlockSide;
      ground_of(mission).draw(
          Purpose::kObjects, x, y,
          [threshold = *world.ground.object_below.in(shared)](TileIndex)
              SORTIE_LAMBDA { return threshold; },
          [&](TileIndex tile, Bits objects) SORTIE_LAMBDA {
            score.count(is_whole ? objects : objects & cells_in(box, tile), 0, 0);
          });
    }
  }
  if (unlaid_cells == 0) return score;
  const LogOdds prior = *world.ground.prior.in(shared);
  const Posterior<float> posterior = posterior_at(prior, *world.ground.hidden.in(shared));
  score.least_sure = min(score.least_sure, abs(prior));
  score.entropy += unlaid_cells * double{posterior.entropy};
  score.expected_misses += unlaid_cells * double{posterior.object};
  return score;
}

}  // namespace sortie::search
