#pragma once

// Flies to the open cell that most likely holds an object not yet found, however far away. Among
// equals it takes the nearest.

#include "kernels/missions/search/policies/policy.hpp"
#include "kernels/missions/search/policies/tile_scores.hpp"

namespace sortie::search {

struct MostLikely : Policy {
  static constexpr const char* kName = "most-likely";
  static constexpr Traits kTraits{.division = Division::kExpectedObjects, .notices_looks = true};

  template <LaneTeam Team>
  SORTIE_INLINE static void notice(PolicyView<Team> view, Box changed) {
    rescore_tiles(view, changed, [&](Box box) SORTIE_LAMBDA {
      typename Team::Int best = kNoScore;
      view.team().for_each_strip(box, [&](const Strip<Team>& strip) SORTIE_LAMBDA {
        strip.for_each_row(
            [&](int row) SORTIE_LAMBDA { best = min(best, score(view, strip, strip.y + row)); });
      });
      return view.team().least(best);
    });
  }

  template <LaneTeam Team>
  SORTIE_INLINE static Action next(PolicyView<Team> view) {
    if (!is_on_its_way(view)) {
      const ScoredCell tile =
          best_tile(view, [](Team::Int scores, auto... /*tile*/) SORTIE_LAMBDA { return scores; });
      go_to_see(view, tile.exists() ? view.nearest(Scoring<Team>{view, tile.score})
                                    : view.nearest_pending());
    }
    return Action::pursue(view);
  }

 private:
  template <LaneTeam Team>
  SORTIE_INLINE static Team::Int score(PolicyView<Team> view, const Strip<Team>& strip, int y) {
    const DecisionParams& decision = view.params().decision;
    const auto belief = view.belief(strip, y);
    return select(strip.live && belief > -decision.open_below &&
                      belief < min(decision.found_from, decision.open_below),
                  -belief, typename Team::Int(kNoScore));
  }

  /// The cells of one score.
  template <LaneTeam Team>
  struct Scoring {
    PolicyView<Team> view;
    std::int32_t wanted;

    SORTIE_INLINE auto operator()(const Strip<Team>& strip, int y) const {
      return score(view, strip, y) == wanted;
    }
    [[nodiscard]] SORTIE_INLINE bool may_be_in(int tile_x, int tile_y) const {
      return *view.tile_score(view.vehicle_index(), tile_x, tile_y) == wanted;
    }
    SORTIE_INLINE static void is_not_in(int /*tile_x*/, int /*tile_y*/) {}
  };
};

}  // namespace sortie::search
