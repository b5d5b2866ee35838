#pragma once

// Goes where, and does the task for which, one look removes the most expected error. A cell's error
// is at most its weight √(p(1 - p)), which is Bhattacharyya's bound, and a look removes on average
// a share of that weight which depends on the sensor and the distance alone.

#include "kernels/missions/search/policies/policy.hpp"
#include "kernels/missions/search/policies/tile_scores.hpp"

namespace sortie::search {

struct Lookahead : Policy {
  static constexpr const char* kName = "lookahead";
  static constexpr Traits kTraits{
      .division = Division::kExpectedObjects, .notices_looks = true, .chooses_its_task = true};

  /// A tile's score is its mean weight.
  template <LaneTeam Team>
  SORTIE_INLINE static void notice(PolicyView<Team> view, Box changed) {
    view.team().for_each_strip(changed, [&](const Strip<Team>& strip) SORTIE_LAMBDA {
      for (int y = strip.y; y < strip.y + strip.rows; ++y) {
        const auto belief = view.belief(strip, y);
        const auto kind = view.class_belief(strip, y);
        const auto open = abs(belief) < view.params().decision.open_below;
        const auto found =
            belief >= view.params().decision.found_from && unsettled(kind, view.uncertainty());
        strip.store(view.template cell_weights<Lookahead>(Task::kSearch, strip.x, y),
                    float_bits(only_if(open, weight_at(belief))));
        strip.store(view.template cell_weights<Lookahead>(Task::kClassify, strip.x, y),
                    float_bits(only_if(found, weight_at(kind))));
      }
    });
    rescore_tiles(view, changed, [&](Box box) SORTIE_LAMBDA {
      const float sum = sum_over(view, box, [&](const Strip<Team>& strip, int y) SORTIE_LAMBDA {
        return weight(view, Task::kSearch, strip, y);
      });
      return float_bits(sum / to_float(box.area()));
    });
  }

  template <LaneTeam Team>
  SORTIE_INLINE static Action next(PolicyView<Team> view) {
    const Place here = Place::on(view.vehicle().place.cell());
    const bool keeps_on = is_on_its_way(view);
    const Option option =
        keeps_on ? Option{.gain = gain_at(view, Task::kSearch, here)} : best_search(view, here);
    const Option object = best_to_classify(view, view.vehicle().place);
    if (kClassWorth * object.gain > option.gain && view.informs(Task::kClassify, object.target))
      return {.activity = Activity::kClassify, .target = centre_of(object.target)};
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
  /// A far tile is judged as if the vehicle would stay there for this many moves.
  static constexpr float kStayMoves = 10;
  /// It must then promise this many times the gain of the best move nearby.
  static constexpr float kFarMargin = 1.5F;

  struct Option {
    CellId target = kNoCell;
    float gain = 0;             // Of one look.
    bool is_viewpoint = false;  // The target is a place to look from, and not a cell to look at.
  };

  template <class Int>
  SORTIE_INLINE static auto weight_at(Int belief) {
    const auto root_odds = math::fixed_exp2_negative<math::Accuracy::kFiveDigits>(abs(belief) >> 1);
    return root_odds / (root_odds * root_odds + 1.0F);
  }

  template <LaneTeam Team>
  SORTIE_INLINE static Team::Float weight(PolicyView<Team> view, Task task,
                                          const Strip<Team>& strip, int y) {
    return float_from_bits(
        only_if(strip.live, Team::load(view.template cell_weights<Lookahead>(task, strip.x, y))));
  }

  /// What a look from `place` removes in each of a row's cells.
  template <LaneTeam Team>
  SORTIE_INLINE static Team::Float gain(PolicyView<Team> view, Task task, Place place,
                                        const Strip<Team>& strip, int y) {
    const Gains& gains = task == Task::kSearch ? view.params().policy.search_gains
                                               : view.params().policy.classify_gains;
    return weight(view, task, strip, y) *
           float_from_bits(Team::load(view.table(gains.shares) + gains.index(place, strip.x, y)));
  }

  template <LaneTeam Team>
  SORTIE_INLINE static Box range_of(PolicyView<Team> view, Task task, Place place) {
    return view.sector().own(
        view.params().world.extent.around(place, view.params().sensor(task).footprint.radius));
  }

  /// Of terms from 0 to 1/2, in any order.
  template <LaneTeam Team, class Term>
  SORTIE_INLINE static float sum_over(PolicyView<Team> view, Box box, const Term& term) {
    constexpr float kUnits = 0x1p28F;
    typename Team::Total total{};
    view.team().for_each_strip(box, [&](const Strip<Team>& strip) SORTIE_LAMBDA {
      typename Team::Float column = 0.0F;
      strip.for_each_row([&](int row)
                             SORTIE_LAMBDA { column = column + term(strip, strip.y + row); });
      total += truncate(column * kUnits);
    });
    return static_cast<float>(view.team().sum(total)) / kUnits;
  }

  template <LaneTeam Team>
  SORTIE_INLINE static float gain_at(PolicyView<Team> view, Task task, Place place) {
    return sum_over(view, range_of(view, task, place),
                    [&](const Strip<Team>& strip, int y)
                        SORTIE_LAMBDA { return gain(view, task, place, strip, y); });
  }

  template <LaneTeam Team>
  SORTIE_INLINE static Option best_to_classify(PolicyView<Team> view, Place place) {
    const Place here = Place::on(place.cell());
    const float most_squared = view.params().policy.classify_gains.telling_squared;
    const ScoredCell best = lowest_scoring(
        view.team(), range_of(view, Task::kClassify, here),
        [&](const Strip<Team>& strip, int y) SORTIE_LAMBDA {
          const auto bits = float_bits(gain(view, Task::kClassify, here, strip, y));
          return select(bits > 0 && place.distance_squared(strip.column, y) <= most_squared, -bits,
                        typename Team::Int(kNoScore));
        });
    return {.target = best.cell, .gain = best.exists() ? float_from_bits(-best.score) : 0};
  }

  template <LaneTeam Team>
  SORTIE_INLINE static Option best_search(PolicyView<Team> view, Place here) {
    const Moves moves = view.params().policy.moves.at(view.step());
    const bool classifies = view.uncertainty().unsettled_below > 0;
    Option best;
    float best_worth = 0;
    for (int index = 0; index < moves.count; ++index) {
      const Place move = view.table(moves.offsets)[index];
      const Place place{.x = here.x + move.x, .y = here.y + move.y};
      if (!view.sector().box.contains(place.x, place.y)) continue;
      const float gain = gain_at(view, Task::kSearch, place);
      const float worth =
          gain + (classifies ? kClassPull * gain_at(view, Task::kClassify, place) : 0);
      if (worth <= best_worth) continue;
      best = {.target = place.cell(), .gain = gain, .is_viewpoint = true};
      best_worth = worth;
    }
    if (const CellId far = better_ground(view, here, best_worth); far != kNoCell)
      best = {.target = far, .gain = best.gain};
    if (best.target == kNoCell) best.target = view.nearest_pending();
    return best;
  }

  /// The weightiest cell of a tile that is worth the journey, if there is one.
  template <LaneTeam Team>
  SORTIE_INLINE static CellId better_ground(PolicyView<Team> view, Place here, float worth_here) {
    const PolicyParams& policy = view.params().policy;
    const float stay = kStayMoves * static_cast<float>(policy.cruise);
    const ScoredCell tile =
        best_tile(view, [&](Team::Int weights, Team::Int tile_x, int tile_y) SORTIE_LAMBDA {
          constexpr int kMiddle = kTileSide / 2;
          const auto journey = square_root(
              here.distance_squared(tile_x * kTileSide + kMiddle, tile_y * kTileSide + kMiddle));
          return -float_bits(float_from_bits(weights) * stay / (journey + stay));
        });
    if (float_from_bits(-tile.score) * policy.search_gains.total <= kFarMargin * worth_here)
      return kNoCell;
    return lowest_scoring(
               view.team(), view.sector().own(view.tile_box(x_of(tile.cell), y_of(tile.cell))),
               [&](const Strip<Team>& strip, int y)
                   SORTIE_LAMBDA { return -float_bits(weight(view, Task::kSearch, strip, y)); })
        .cell;
  }
};

}  // namespace sortie::search
