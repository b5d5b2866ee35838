#pragma once

// Flies to the open cell that most likely holds an object not yet found, however far away. Among
// equals it takes the nearest.

#include "kernels/missions/search/policies/block_scores.hpp"
#include "kernels/missions/search/policies/policy.hpp"

namespace sortie::search {

struct MostLikely : Policy {
  static constexpr const char* kName = "most-likely";
  static constexpr Traits kTraits{.division = Division::kExpectedObjects, .notices_looks = true};

  /// A block's score is the highest belief among those cells, negated.
  template <SearchMission Mission>
  SORTIE_TEAM_FN static void notice(PolicyView<Mission> view, Box changed) {
    using Belief = Mission::Belief;
    rescore_blocks(view, changed, [&](Box part) SORTIE_LAMBDA {
      typename Mission::Beliefs best = kMostBelief<Belief>;
      view.team().for_each_tile(tiles_under(part), [&](TileIndex tile) SORTIE_LAMBDA {
        const auto belief = view.belief(tile);
        const auto counts =
            view.team().template mask<Belief>(view.open_cells(tile) &
                                              cells_of_part(view, part, tile)) &&
            belief < min(view.params().decision.found_above, view.params().decision.open_below) + 1;
        best = select(counts, min(best, -belief), best);
      });
      const std::int32_t score = view.team().least(best);
      return score == kMostBelief<Belief> ? kNoScore : score;
    });
  }

  template <SearchMission Mission>
  SORTIE_TEAM_FN static Action next(PolicyView<Mission> view) {
    if (!is_on_its_way(view)) {
      const ScoredCell best =
          best_block(view, view.sector().box,
                     [](auto scores, auto... /*block*/) SORTIE_LAMBDA { return scores; });
      go_to_see(view, best.exists() ? view.nearest(Scoring<Mission>{view, best.score})
                                    : view.nearest_pending());
    }
    return Action::pursue(view);
  }

 private:
  /// The cells of one score.
  template <SearchMission Mission>
  struct Scoring {
    PolicyView<Mission> view;
    std::int32_t wanted;

    SORTIE_INLINE Bits operator()(TileIndex tile) const {
      return view.team().bits(view.belief(tile) == -wanted);
    }
    [[nodiscard]] SORTIE_INLINE bool may_be_in(int block_x, int block_y) const {
      return *view.block_score(view.vehicle_index(), block_x, block_y) == wanted;
    }
    SORTIE_INLINE static void is_not_in(int /*block_x*/, int /*block_y*/) {}
  };
};

}  // namespace sortie::search
