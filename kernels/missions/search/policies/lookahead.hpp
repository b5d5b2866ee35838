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
    const Option object =
        view.params().decision.classifies ? best_to_classify(view, view.vehicle().place) : Option{};
    const float class_worth = object.gain > 0 && view.informs(Task::kClassify, object.target)
                                  ? kClassWorth * object.gain
                                  : 0;
    const Action classify{.activity = Activity::kClassify, .target = Place::on(object.target)};
    // Choosing a move costs far more than showing that none could match the class.
    if (!keeps_on && beats_every_move(view, here, class_worth)) return classify;
    const Option option = keeps_on ? Option{.gain = view.team().sum(search_gains(view, here))}
                                   : best_search(view, here);
    if (class_worth > option.gain) return classify;
    if (!keeps_on)
      option.is_viewpoint ? go_to(view, option.target) : go_to_see(view, option.target);
    return Action::pursue(view);
  }

 private:
  // These four are judgements, whose measured effect is in docs/methods/search.md.

  /// A gain in a class counts this many times a gain in presence. The bound is tight for a class,
  /// whose odds are near even, and overstates the error of presence, whose odds are mostly long.
  static constexpr float kClassWorth = 4;
  /// In choosing a move, the classes that would be in range count this much.
  static constexpr float kClassPull = 0.7F;
  /// A far block is judged as if the vehicle would stay there for this many moves.
  static constexpr float kStayMoves = 10;
  /// It must then promise this many times the gain of the best move nearby.
  static constexpr float kFarMargin = 1.5F;

  static constexpr float kMostWeight = 0.501F;  // At p = ½, with room for rounding.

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

  template <SearchMission Mission>
  SORTIE_INLINE static Box range_box(PolicyView<Mission> view, Task task, Place place,
                                     int more = 0) {
    return view.params().world.extent.around(place,
                                             view.params().sensor(task).footprint.radius + more);
  }

  /// Calls `visit(tile, weights, shares)` for the tiles under a box within range of a cell's
  /// centre.
  template <SearchMission Mission, class Visit>
  SORTIE_INLINE static void for_each_in(Box box, PolicyView<Mission> view, Task task, Place place,
                                        const Visit& visit) {
    const PolicyParams& policy = view.params().policy;
    const Gains& gains = task == Task::kSearch ? policy.search_gains : policy.classify_gains;
    const float* shares = view.table(gains.shares) + gains.centre;
    view.team().for_each_tile(tiles_under(box), [&](TileIndex tile) SORTIE_LAMBDA {
      visit(tile, weights(view, task, tile),
            view.team().load_rows(
                shares + ((tile.y() - place.y) * gains.pitch + tile.x() - place.x), gains.pitch));
    });
  }

  /// What a look from `place` removes in a box within its range, summed in each lane.
  template <SearchMission Mission>
  SORTIE_INLINE static Mission::Floats gains_in(Box box, PolicyView<Mission> view, Task task,
                                                Place place) {
    using Floats = Mission::Floats;
    Floats sum = 0.0F;
    for_each_in(box, view, task, place,
                [&](TileIndex, Floats weights, Floats shares)
                    SORTIE_LAMBDA { sum = multiply_add(weights, shares, sum); });
    return sum;
  }

  template <SearchMission Mission>
  SORTIE_INLINE static Mission::Floats search_gains(PolicyView<Mission> view, Place place) {
    return gains_in(range_box(view, Task::kSearch, place), view, Task::kSearch, place);
  }

  template <SearchMission Mission>
  SORTIE_INLINE static bool beats_every_move(PolicyView<Mission> view, Place here, float gain) {
    const Moves moves = view.params().policy.moves.at(view.step());
    bool beats = gain > 0;
    for (int index = 0; beats && index < moves.count; ++index) {
      const Place move = view.table(moves.offsets)[index];
      const Place place{.x = here.x + move.x, .y = here.y + move.y};
      beats = !view.sector().box.contains(place.x, place.y) ||
              gain > view.team().sum(search_gains(view, place));
    }
    return beats;
  }

  /// Around the cells still to be classified that are in range after any of the moves. Where they
  /// are few, this spares a long-ranged classifier most of its footprint.
  template <SearchMission Mission>
  SORTIE_INLINE static Box unclassified_box(PolicyView<Mission> view, Place here, Moves moves) {
    int longest = 0;
    for (int index = 0; index < moves.count; ++index) {
      const Place move = view.table(moves.offsets)[index];
      longest = max(longest, max(max(move.x, -move.x), max(move.y, -move.y)));
    }
    const Box range = range_box(view, Task::kClassify, here, longest);
    Box box{.left = range.right, .bottom = range.top};
    view.team().for_each_tile(tiles_under(range), [&](TileIndex tile) SORTIE_LAMBDA {
      if (view.team().bits(weights(view, Task::kClassify, tile) > 0.0F) == 0) return;
      box = {.left = min(box.left, tile.x()),
             .bottom = min(box.bottom, tile.y()),
             .right = max(box.right, tile.x() + kTileWidth),
             .top = max(box.top, tile.y() + kTileHeight)};
    });
    return box;
  }

  template <SearchMission Mission>
  SORTIE_INLINE static Option best_to_classify(PolicyView<Mission> view, Place place) {
    using Floats = Mission::Floats;
    const auto& team = view.team();
    const float most_squared = view.params().policy.classify_gains.telling_squared;
    LowestCell lowest(team);
    for_each_in(range_box(view, Task::kClassify, place.centre()), view, Task::kClassify,
                place.centre(), [&](TileIndex tile, Floats weights, Floats shares) SORTIE_LAMBDA {
                  const auto bits = float_bits(weights * shares);
                  lowest.offer(
                      tile,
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
    const Box unclassified =
        view.uncertainty().unsettled_below > 0 ? unclassified_box(view, here, moves) : Box{};
    Option best;
    Floats best_gains = 0.0F;
    float best_worth = 0;
    for (int index = 0; index < moves.count; ++index) {
      const Place move = view.table(moves.offsets)[index];
      const Place place{.x = here.x + move.x, .y = here.y + move.y};
      if (!view.sector().box.contains(place.x, place.y)) continue;
      const Floats gains = search_gains(view, place);
      const Box classes = range_box(view, Task::kClassify, place).within(unclassified);
      const float worth = view.team().sum(
          classes.area() > 0 ? multiply_add(gains_in(classes, view, Task::kClassify, place),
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
    const auto rank = [&](Int weights, Int block_x, int block_y) SORTIE_LAMBDA {
      constexpr int kMiddle = kBlockSide / 2;
      const auto journey = square_root(
          here.distance_squared(block_x * kBlockSide + kMiddle, block_y * kBlockSide + kMiddle));
      return -float_bits(float_from_bits(weights) * stay / (journey + stay));
    };
    const auto is_worth_it = [&](float weight) SORTIE_LAMBDA {
      return weight * policy.search_gains.total > kFarMargin * worth_here;
    };
    // It looks further and further, until no block beyond could matter.
    const Box sector = view.sector().box;
    ScoredCell block{.score = 0};
    for (int radius = 8 * kBlockSide;; radius *= 4) {
      const Box near = view.params().world.extent.around(here, radius).within(sector);
      if (near.area() > 0) block = best_block(view, near, rank);
      const float most_beyond = kMostWeight * stay / (to_float(radius) + stay);
      if (near.area() == sector.area() || most_beyond < float_from_bits(-block.score) ||
          !is_worth_it(most_beyond))
        break;
    }
    if (!is_worth_it(float_from_bits(-block.score))) return kNoCell;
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
