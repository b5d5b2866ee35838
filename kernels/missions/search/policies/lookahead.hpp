#pragma once

// Goes where, and does the task for which, one look removes the most expected error. A cell's error
// is at most its weight √(p(1 - p)), which is Bhattacharyya's bound, and a look removes on average
// a share of that weight which depends on the sensor and the distance alone.

#include "kernels/missions/search/policies/block_scores.hpp"
#include "kernels/missions/search/policies/policy.hpp"

namespace sortie::search {

struct Lookahead : Policy {
  static constexpr const char* kName = "lookahead";
  static constexpr Traits kTraits{
      .division = Division::kExpectedObjects, .notices_looks = true, .chooses_its_task = true};

  /// A block's score is its mean weight.
  template <SearchMission Mission>
  SORTIE_TEAM_FN static void notice(PolicyView<Mission> view, Box changed) {
    const auto& team = view.team();
    team.for_each_tile(tiles_under(changed), [&](TileIndex tile) SORTIE_LAMBDA {
      const auto weigh = [&](Task task, Bits cells, Mission::Beliefs belief) SORTIE_LAMBDA {
        team.store_tile(view.template cell_weights<Lookahead>(task, tile),
                        only_if(team.template mask<float>(cells),
                                weight_at(as_log_odds<typename Mission::Belief>(abs(belief)))));
      };
      weigh(Task::kSearch, view.open_cells(tile), view.belief(tile));
      if (view.params().decision.classifies)
        weigh(Task::kClassify, view.unsettled_cells(tile), view.class_belief(tile));
    });
    rescore_blocks(view, changed, [&](Box part) SORTIE_LAMBDA {
      typename Mission::Floats sum = 0.0F;
      team.for_each_tile(tiles_under(part), [&](TileIndex tile) SORTIE_LAMBDA {
        sum = sum +
              only_if(team.template mask<float>(cells_of_part(view, part, tile)),
                      team.load_tile(view.template cell_weights<Lookahead>(Task::kSearch, tile)));
      });
      return float_bits(team.sum(sum) / to_float(part.area()));
    });
  }

  template <SearchMission Mission>
  SORTIE_TEAM_FN static Action next(PolicyView<Mission> view) {
    const Place here = view.vehicle().place.centre();
    const bool keeps_on = is_on_its_way(view);
    const Option option = keeps_on
                              ? Option{.gain = view.team().sum(gains_at(view, Task::kSearch, here))}
                              : best_search(view, here);
    const Option object =
        view.params().decision.classifies ? best_to_classify(view, view.vehicle().place) : Option{};
    if (kClassWorth * object.gain > option.gain && view.informs(Task::kClassify, object.target))
      return {.activity = Activity::kClassify, .target = Place::on(object.target)};
    if (!keeps_on)
      option.is_viewpoint ? go_to(view, option.target) : go_to_see(view, option.target);
    return Action::pursue(view);
  }

 private:
  // These four are judgements, whose measured effect is in docs/real-searches.md.

  /// A gain in a class counts this many times a gain in presence. The bound is tight for a class,
  /// whose odds are near even, and overstates the error of presence, whose odds are mostly long.
  static constexpr float kClassWorth = 4;
  /// In choosing a move, the classes that would be in range count this much.
  static constexpr float kClassPull = 0.7F;
  /// A far block is judged as if the vehicle would stay there for this many moves.
  static constexpr float kStayMoves = 10;
  /// It must then promise this many times the gain of the best move nearby.
  static constexpr float kFarMargin = 1.5F;

  /// Moves that are worth the same but for rounding go to the first of them.
  static constexpr float kTie = 1 + 1e-6F;

  struct Option {
    CellId target = kNoCell;
    float gain = 0;             // Of one look.
    bool is_viewpoint = false;  // The target is a place to look from, and not a cell to look at.
  };

  template <class Int>
  SORTIE_INLINE static auto weight_at(Int certainty) {
    const auto root_odds = math::fixed_exp2_negative<math::Accuracy::kFiveDigits>(certainty >> 1);
    return root_odds / (root_odds * root_odds + 1.0F);
  }

  /// Of the vehicle's own cells.
  template <SearchMission Mission>
  SORTIE_INLINE static Mission::Floats weights(PolicyView<Mission> view, Task task,
                                               TileIndex tile) {
    const auto all = view.team().load_tile(view.template cell_weights<Lookahead>(task, tile));
    if (view.params().vehicle.count == 1) return all;
    return only_if(view.team().template mask<float>(view.own(kAllCells, tile)), all);
  }

  /// Calls `visit(tile, weights, shares)` for the tiles in range of a cell's centre.
  template <SearchMission Mission, class Visit>
  SORTIE_INLINE static void for_each_in_range(PolicyView<Mission> view, Task task, Place place,
                                              const Visit& visit) {
    const Params& params = view.params();
    const Gains& gains =
        task == Task::kSearch ? params.policy.search_gains : params.policy.classify_gains;
    const float* shares = view.table(gains.shares) + gains.centre;
    const Box box = params.world.extent.around(place, params.sensor(task).footprint.radius);
    view.team().for_each_tile(tiles_under(box), [&](TileIndex tile) SORTIE_LAMBDA {
      visit(tile, weights(view, task, tile),
            view.team().load_rows(
                shares + ((tile.y() - place.y) * gains.pitch + tile.x() - place.x), gains.pitch));
    });
  }

  /// What a look from `place` removes, summed in each lane.
  template <SearchMission Mission>
  SORTIE_INLINE static Mission::Floats gains_at(PolicyView<Mission> view, Task task, Place place) {
    using Floats = Mission::Floats;
    Floats sum = 0.0F;
    for_each_in_range(view, task, place,
                      [&](TileIndex, Floats weights, Floats shares)
                          SORTIE_LAMBDA { sum = multiply_add(weights, shares, sum); });
    return sum;
  }

  template <SearchMission Mission>
  SORTIE_INLINE static Option best_to_classify(PolicyView<Mission> view, Place place) {
    using Floats = Mission::Floats;
    const auto& team = view.team();
    const float most_squared = view.params().policy.classify_gains.telling_squared;
    LowestCell lowest(team);
    for_each_in_range(
        view, Task::kClassify, place.centre(),
        [&](TileIndex tile, Floats weights, Floats shares) SORTIE_LAMBDA {
          const auto bits = float_bits(weights * shares);
          lowest.offer(tile,
                       team.bits(bits > 0 && place.distances_squared(team, tile) <= most_squared),
                       -bits);
        });
    const ScoredCell best = lowest.best();
    return {.target = best.cell, .gain = best.exists() ? float_from_bits(-best.score) : 0};
  }

  template <SearchMission Mission>
  SORTIE_INLINE static Option best_search(PolicyView<Mission> view, Place here) {
    using Floats = Mission::Floats;
    const Moves moves = view.params().policy.moves.at(view.step());
    const bool classifies = view.uncertainty().unsettled_below > 0;
    Option best;
    Floats best_gains = 0.0F;
    float best_worth = 0;
    for (int index = 0; index < moves.count; ++index) {
      const Place move = view.table(moves.offsets)[index];
      const Place place{.x = here.x + move.x, .y = here.y + move.y};
      if (!view.sector().box.contains(place.x, place.y)) continue;
      const Floats gains = gains_at(view, Task::kSearch, place);
      const float worth =
          view.team().sum(classifies ? multiply_add(gains_at(view, Task::kClassify, place),
                                                    Floats(kClassPull), gains)
                                     : gains);
      if (worth <= best_worth * kTie) continue;
      best = {.target = place.cell(), .is_viewpoint = true};
      best_gains = gains;
      best_worth = worth;
    }
    if (const CellId far = better_ground(view, here, best_worth); far != kNoCell)
      best = {.target = far};
    best.gain = view.team().sum(best_gains);
    if (best.target == kNoCell) best.target = view.nearest_pending();
    return best;
  }

  /// The weightiest cell of a block that is worth the journey, if there is one.
  template <SearchMission Mission>
  SORTIE_INLINE static CellId better_ground(PolicyView<Mission> view, Place here,
                                            float worth_here) {
    using Int = Mission::Team::Int;
    const PolicyParams& policy = view.params().policy;
    const float stay = kStayMoves * policy.cruise;
    const ScoredCell block =
        best_block(view, [&](Int weights, Int block_x, int block_y) SORTIE_LAMBDA {
          constexpr int kMiddle = kBlockSide / 2;
          const auto journey = square_root(here.distance_squared(block_x * kBlockSide + kMiddle,
                                                                 block_y * kBlockSide + kMiddle));
          return -float_bits(float_from_bits(weights) * stay / (journey + stay));
        });
    if (float_from_bits(-block.score) * policy.search_gains.total <= kFarMargin * worth_here)
      return kNoCell;
    LowestCell lowest(view.team());
    view.team().for_each_tile(tiles_under(view.block_box(x_of(block.cell), y_of(block.cell))),
                              [&](TileIndex tile) SORTIE_LAMBDA {
                                lowest.offer(tile, kAllCells,
                                             -float_bits(weights(view, Task::kSearch, tile)));
                              });
    return lowest.best().cell;
  }
};

}  // namespace sortie::search
