#pragma once

// Best-first labelling. The likeliest pairs of a point and a free slot are joined first, and their
// rows are conditioned on them before the next. Tight slots go first, so each row follows its own
// drift. In each round a row makes one offer, and all offers that are near the best are taken.

#include <cstdint>

#include "kernels/missions/minefield/likelihood/drafts.hpp"
#include "kernels/missions/minefield/optimizer/rephase.hpp"

namespace sortie::minefield {

/// The best point that a row could take next.
struct Offer {
  float gain = 0;  // The log-odds against leaving the point as clutter and the slot empty.
  std::int32_t point = kEmpty;
  std::int32_t column = 0;
  bool is_stale = false;  // The row must bid again.
};

/// A label that one point may not have.
template <class Int>
struct Ban {
  Int point, row, column;
};

struct LabellingMemory {
  SORTIE_INLINE LabellingMemory(Arena& arena, const Capacity& capacity)
      : rows_each(capacity.rows()),
        points_each(capacity.points),
        offers(arena.take<Offer>(kMostDrafts * rows_each)),
        is_free(arena.take<std::int32_t>(std::int64_t{kMostDrafts} * points_each)),
        free_count(arena.take<std::int32_t>(kMostDrafts)),
        bans(arena.take<Ban<std::int32_t>>(kMostDrafts)),
        log_odds(arena.take<float>(kMostDrafts)),
        mines(arena, std::int64_t{capacity.columns()} * sizeof(Ellipse<float>)) {}

  [[nodiscard]] SORTIE_INLINE Offer* offers_of(const Draft& draft) const {
    return offers + draft.number * rows_each;
  }
  [[nodiscard]] SORTIE_INLINE std::int32_t* free_points_of(const Draft& draft) const {
    return is_free + draft.number * points_each;
  }

  int rows_each, points_each;
  Offer* offers;
  std::int32_t* is_free;  // Whether each draft's points have no label.
  std::int32_t* free_count;
  Ban<std::int32_t>* bans;
  float* log_odds;     // The gain of a point in the very middle of a slot whose covariance is I.
  MemberArrays mines;  // Of the row on each lane.
};

/// What every step of a search needs.
struct Problem {
  const FitSettings& settings;
  const Drafts& drafts;
  const LabellingMemory& labelling;
  const PhasingMemory& phasing;
};

/// Makes ready to offer a draft's unlabelled points to the rows for which `may_take(row)`. False if
/// it has no such points.
template <class MayTake>
SORTIE_INLINE bool offer_points(const Problem& problem, const Draft& draft, const MayTake& may_take,
                                Ban<std::int32_t> ban = {kEmpty, 0, 0}) {
  const LabellingMemory& memory = problem.labelling;
  const Fit& fit = draft.fit;
  std::int32_t* const is_free = memory.free_points_of(draft);
  int count = 0;
  for (int point = 0, points = fit.points; point < points; ++point)
    count += is_free[point] = static_cast<int>(!fit.labels[point].is_mine());
  if (count == 0) return false;

  const Survey& survey = draft.survey;
  memory.free_count[draft.number] = count;
  memory.bans[draft.number] = ban;
  memory.log_odds[draft.number] =
      static_cast<float>(survey.log_detection() - math::log(2 * math::kPi * survey.stray_density() *
                                                            survey.rough_miss_chance()));
  for (int row = 0; row < fit.pattern.rows; ++row) {
    Offer& offer = memory.offers_of(draft)[row] = {};
    offer.is_stale = may_take(row);
  }
  draft.lay_out(problem.settings.max_columns);
  problem.drafts.publish<float>(draft, Links::kAveraged);
  return true;
}

namespace labelling {

enum Result : std::uint8_t { kReach, kGain, kBestPoint, kBestColumn };

template <LaneTeam Team, class Visit>
SORTIE_INLINE RowResults<float> for_each_stale_row(const Team& team, const Problem& problem,
                                                   DraftSet set, const Visit& visit) {
  return problem.drafts.for_each_row<float>(
      team, set,
      [&](const Draft& draft, int row)
          SORTIE_LAMBDA { return problem.labelling.offers_of(draft)[row].is_stale; },
      visit);
}

/// Lengthens each row to the columns that lie within a spacing of the window, and one more. A row
/// that came full circle would offer each of its first mines a second, wider slot, so it stops
/// short of that.
template <LaneTeam Team>
SORTIE_OUTLINED void find_reaches(const Team& team, const Problem& problem, DraftSet set) {
  using P = Precision<Team, float>;
  using Int = P::Int;
  constexpr double kMostTurn = 315 * math::kDegree;
  const int columns = problem.settings.max_columns;
  const RowResults<float> reaches = for_each_stale_row(
      team, problem, set,
      [&](const Row<P>& row, int task, const RowResults<float>& results) SORTIE_LAMBDA {
        const BasicWindow<float> window = row.window;
        // |α|, near enough, from its sine and versine.
        const auto turn =
            max(row.model.turn_sin, -row.model.turn_sin) * (1.0F + row.model.turn_versine / 3.0F);
        Int reach = 0;
        MeanWalk<P> layer(row);
        for (int column = 0; column < columns; ++column, layer.step()) {
          const auto is_near = window.box_holds(layer.place(), row.model.spacing);
          reach = select(is_near && turn * to_float(column) < static_cast<float>(kMostTurn),
                         Int(column + 1), reach);
        }
        results.set(kReach, task, to_float(reach));
      });
  problem.drafts.for_each(team, set, [&](const Draft& draft) SORTIE_LAMBDA {
    const Pattern& pattern = draft.fit.pattern;
    const float* reach = reaches.of(draft, kReach);
    for (int row = 0; row < pattern.rows; ++row) {
      bool& bids = problem.labelling.offers_of(draft)[row].is_stale;
      if (!bids) continue;
      std::int32_t& length = draft.rows[row].length;
      length = max(length, truncate(*reach++));
      length = pattern.runs_backward(row) ? pattern.far_end
                                          : only_if(length > 0, min(length + 1, columns));
      bids = length > 0;
    }
  });
}

/// Gives `mines` the distribution of each slot's mine, given the row's points, and returns how many
/// slots there are. On a lane where a slot is not open, its variance `xx` is 0.
template <class P, class Steps, class Mines>
SORTIE_INLINE int place_mines(const Row<P>& row, const Steps& steps, const Mines& mines) {
  using Float = P::Real;
  using Step = FilterStep<Float, kResidualAlone>;
  const int length =
      filter(row, RowStart<Float, kResidualAlone>::of(row.model),
             [&](int order, const Step& step) SORTIE_LAMBDA { steps.put(order, step); });
  DriftSmoother<P, kResidualAlone> smoother;
  for (int order = length - 1; order >= 0; --order) {
    const Step& step = steps[order];
    Ellipse<Float> mine = smoother.mine_at(step, row.model.placement_variance);
    mine.xx = only_if(!step.is_seen() && order < row.span.length, mine.xx);
    mines.put(order, mine);
    smoother.pass(step);
  }
  return length;
}

/// The likeliest pair of a free point and an open slot, of those that a row has tried.
template <class P>
class BestPair {
 public:
  using Float = P::Real;
  using Int = P::Int;

  Float gain = 0.0F;
  Int point = kEmpty, column = 0;

  SORTIE_INLINE BestPair(const Problem& problem, const Row<P>& row)
      : problem_(problem),
        row_(row),
        log_odds_(gather(problem.labelling.log_odds, row.span.draft)),
        ban_(gather_fields(problem.labelling.bans, row.span.draft)) {}

  SORTIE_INLINE void try_slot(Int slot_column, const Ellipse<Float>& mine) {
    const Float noise = row_.model.placement_variance;
    const Float determinant = max(mine.determinant(), noise * noise);
    const Float peak = multiply_add(math::log(determinant), Float(-0.5F), log_odds_);
    const auto may_win = mine.xx > 0.0F && peak > gain;
    if (!any_lane(may_win)) return;

    const Int banned =
        select(ban_.row == row_.span.index && ban_.column == slot_column, ban_.point, Int(kEmpty));
    const Int first_point = row_.span.draft * problem_.labelling.points_each;
    const Float per_variance =
        -0.5F / determinant;  // χ² is the variance across an offset, over det.
    const Float farthest = only_if(may_win, 2.0F * (peak - gain));  // The greatest χ² that can win.
    problem_.drafts.rough.for_each_near(
        may_win, mine.mean, {square_root(farthest * mine.xx), square_root(farthest * mine.yy)},
        [&](P::Mask lanes, Pair<Float> place, const auto& point_of) SORTIE_LAMBDA {
          const Float its_gain =
              multiply_add(mine.variance_along(left(place - mine.mean)), per_variance, peak);
          auto wins = lanes && its_gain > gain;
          if (!any_lane(wins)) return;
          const Int near = point_of();
          wins = wins && !(near == banned) &&
                 gather(problem_.labelling.is_free, first_point + near) > 0;
          gain = select(wins, its_gain, gain);
          point = select(wins, near, point);
          column = select(wins, slot_column, column);
        });
  }

 private:
  const Problem& problem_;
  const Row<P>& row_;
  Float log_odds_;
  Ban<Int> ban_;
};

/// Finds each stale row's offer.
template <LaneTeam Team>
SORTIE_OUTLINED RowResults<float> bid(const Team& team, const Problem& problem, DraftSet set) {
  using P = Precision<Team, float>;
  using Float = P::Real;
  return for_each_stale_row(
      team, problem, set,
      [&](const Row<P>& row, int task, const RowResults<float>& results) SORTIE_LAMBDA {
        const auto steps =
            problem.drafts.steps.of_index<Team, float, FilterStep<Float, kResidualAlone>>(task);
        const auto mines = problem.labelling.mines.of_index<Team, float, Ellipse<Float>>(task);
        const int length = place_mines(row, steps, mines);
        // The tight slots that settle the matter tend to come first.
        BestPair<P> best(problem, row);
        for (int order = 0; order < length; ++order)
          best.try_slot(row.column_laid(order), mines[order]);
        results.set(kGain, task, best.gain);
        results.set(kBestPoint, task, to_float(best.point));
        results.set(kBestColumn, task, to_float(best.column));
      });
}

/// Takes a draft's best offers. False once no row can gain.
SORTIE_OUTLINED bool take_offers(const Problem& problem, const Draft& draft,
                                 const RowResults<float>& bids) {
  // A weaker offer waits, since another row may yet reach its point with a better one. With 0, the
  // order is strictly best first, but a round takes one point. On the bundled fields, 2 nats and 4
  // reach the best fit as often as 0 does.
  constexpr float kAsGood = 4;
  Offer* const offers = problem.labelling.offers_of(draft);
  std::int32_t* const is_free = problem.labelling.free_points_of(draft);
  int free_count = problem.labelling.free_count[draft.number];
  const int rows = draft.fit.pattern.rows;
  float best = 0;
  for (int row = 0, task = 0; row < rows; ++row) {
    if (offers[row].is_stale) {
      offers[row] = {.gain = bids.of(draft, kGain)[task],
                     .point = truncate(bids.of(draft, kBestPoint)[task]),
                     .column = truncate(bids.of(draft, kBestColumn)[task])};
      ++task;
    }
    best = max(best, offers[row].gain);
  }
  if (best == 0) return false;

  for (int row = 0; row < rows; ++row) {
    const Offer offer = offers[row];
    if (offer.point == kEmpty || offer.gain < best - kAsGood) continue;
    Label& label = draft.fit.labels[offer.point];
    if (label.is_mine()) {  // Another row has taken it in this round.
      if (offers[label.row].gain >= offer.gain) continue;
      draft.occupant(label) = kEmpty;
    }
    free_count -= is_free[offer.point];
    is_free[offer.point] = 0;
    label = Label::of(row, offer.column);
    draft.occupant(label) = offer.point;
    RowSpan<std::int32_t>& span = draft.rows[row];
    if (span.way > 0)
      span.length = max(span.length, min(offer.column + 2, problem.settings.max_columns));
  }
  for (int row = 0; row < rows; ++row)
    offers[row].is_stale = offers[row].point != kEmpty && is_free[offers[row].point] == 0;
  problem.labelling.free_count[draft.number] = free_count;
  return free_count > 0;
}

}  // namespace labelling

/// Labels the points that `offer_points` has offered, for as long as any pair gains.
template <LaneTeam Team>
SORTIE_OUTLINED void label_points(const Team& team, const Problem& problem, DraftSet set) {
  if (set != 0) labelling::find_reaches(team, problem, set);
  while (set != 0) {
    const RowResults<float> bids = labelling::bid(team, problem, set);
    set = problem.drafts.where(team, set, [&](const Draft& draft) SORTIE_LAMBDA {
      return labelling::take_offers(problem, draft, bids);
    });
  }
}

}  // namespace sortie::minefield
