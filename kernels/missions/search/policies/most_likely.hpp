#pragma once

// Flies to the open cell that most likely holds an object not yet found, however far away. Among
// equals it takes the nearest.

#include "kernels/missions/search/pending.hpp"
#include "kernels/missions/search/policies/policy.hpp"
#include "kernels/missions/search/policies/tile_scores.hpp"

namespace sortie::search {

struct MostLikely : Policy {
  static constexpr const char* kName = "most-likely";
  static constexpr Traits kTraits{.division = Division::kExpectedObjects, .notices_looks = true};

  template <class Team>
  SORTIE_INLINE static void notice(const GeneralSearch<Team>& mission, Box changed) {
    rescore_tiles(mission, changed, [&](Box box) SORTIE_LAMBDA {
      typename Team::Int best = kNoScore;
      mission.team.for_each_strip(box, [&](const Strip<Team>& strip) SORTIE_LAMBDA {
        strip.for_each_row(
            [&](int row) SORTIE_LAMBDA { best = min(best, score(mission, strip, strip.y + row)); });
      });
      return mission.team.least(best);
    });
  }

  template <class Team>
  SORTIE_INLINE static Action next(const GeneralSearch<Team>& mission) {
    if (!is_on_its_way(mission)) {
      const ScoredCell tile = best_tile(
          mission, [](Team::Int scores, auto... /*tile*/) SORTIE_LAMBDA { return scores; });
      go_to_see(mission, (tile.exists() ? nearest_cell(mission, Scoring<Team>{mission, tile.score})
                                        : nearest_pending(mission))
                             .cell);
    }
    return Action::pursue(mission);
  }

 private:
  template <class Team>
  SORTIE_INLINE static Team::Int score(const GeneralSearch<Team>& mission, const Strip<Team>& strip,
                                       int y) {
    const DecisionParams& decision = mission.params.decision;
    const auto belief = Team::load(mission.world.belief(strip.x, y));
    return select(strip.live && belief > -decision.open_below &&
                      belief < min(decision.found_from, decision.open_below),
                  -belief, typename Team::Int(kNoScore));
  }

  /// The cells of one score.
  template <class Team>
  struct Scoring {
    const GeneralSearch<Team>& mission;
    std::int32_t wanted;

    SORTIE_INLINE auto operator()(const Strip<Team>& strip, int y) const {
      return score(mission, strip, y) == wanted;
    }
    [[nodiscard]] SORTIE_INLINE bool may_be_in(int tile_x, int tile_y) const {
      return *tile_score(mission, mission.vehicle_index, tile_x, tile_y) == wanted;
    }
    SORTIE_INLINE static void is_not_in(int /*tile_x*/, int /*tile_y*/) {}
  };
};

}  // namespace sortie::search
