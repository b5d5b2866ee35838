#pragma once

// The fits that a team works on together. Its work alternates between two kinds of step. In one,
// each member edits the pattern and labels of a draft. In the other, the rows of all drafts are
// dealt to the lanes, which is where the time goes. A fit has too few rows to fill a warp or a
// vector, but a dozen fits have enough.

#include <concepts>
#include <cstddef>
#include <cstdint>

#include "kernels/core/members.hpp"
#include "kernels/missions/minefield/likelihood/draft.hpp"
#include "kernels/missions/minefield/likelihood/row_filter.hpp"

namespace sortie::minefield {

/// A bit for each draft. Every member knows the whole set.
using DraftSet = std::uint32_t;
inline constexpr int kMostDrafts = kMostMembers;

SORTIE_INLINE DraftSet first_drafts(int count) {
  return count >= kMostDrafts ? ~DraftSet{0} : (DraftSet{1} << count) - 1;
}

/// What the lanes found of their rows: a line for each field, with a column for each row.
template <class Number>
struct RowResults {
  Number* numbers;
  int pitch;

  template <class Real>
  SORTIE_INLINE void set(int field, int first_task, Real value) const {
    store_lanes(numbers + field * pitch + first_task, value);
  }
  /// Of the draft's rows that were gone through, in their order.
  [[nodiscard]] SORTIE_INLINE const Number* of(const Draft& draft, int field) const {
    return numbers + field * pitch + draft.first_task;
  }
};

class Drafts {
 public:
  /// The normal equations and a determinant.
  static constexpr int kMostResults = Symmetric<double, kWithJacobian>::kEntries + 1;

  SORTIE_INLINE Drafts(Arena& arena, const Capacity& capacity)
      : rough(arena, capacity),
        steps(arena, std::int64_t{capacity.columns()} * sizeof(FilterStep<double, kWithJacobian>)),
        evaluations(arena.take<std::uint32_t>(1)),
        points_each_(capacity.points),
        rows_each_(capacity.rows()),
        slots_each_(capacity.slots()),
        drafts_(arena.take<Draft>(kMostDrafts)),
        labels_(arena.take<Label>(std::int64_t{kMostDrafts} * points_each_)),
        spans_(arena.take<RowSpan<std::int32_t>>(kMostDrafts * rows_each_)),
        occupants_(arena.take<std::int32_t>(std::int64_t{kMostDrafts} * slots_each_)),
        models_(arena.take<RowModel<double>>(kMostDrafts)),
        task_count_(arena.take<std::int32_t>(1)),
        tasks_(arena.take<std::int32_t>(kMostDrafts * rows_each_)),
        results_(arena.take<double>(kMostResults * (kMostDrafts * rows_each_ + kMostLanes))) {}

  SORTIE_INLINE Draft& operator[](int number) const { return drafts_[number]; }

  /// Makes a draft a copy of a fit. Its own member must call it.
  // NOLINTNEXTLINE(modernize-use-nodiscard): it is called for its effect.
  SORTIE_INLINE Draft& begin(int number, const Fit& fit, const Survey& survey) const {
    Draft& draft = drafts_[number];
    draft.number = number;
    draft.fit.labels = labels_ + number * points_each_;
    draft.fit.assign(fit);
    draft.survey = survey;
    draft.rows = spans_ + number * rows_each_;
    draft.occupants = occupants_;
    draft.first_slot = number * slots_each_;
    return draft;
  }

  /// The numbers in a set for which `test(number)` is true. Each is tested on its own member.
  template <LaneTeam Team, class Test>
  SORTIE_INLINE static DraftSet numbers_where(const Team& team, DraftSet set, const Test& test) {
    if (set == 0) return 0;
    DraftSet passed = 0;
    team.for_each_index(highest_bit(set) + 1, [&](int number) SORTIE_LAMBDA {
      if ((set >> number & 1U) != 0 && test(number)) passed |= DraftSet{1} << number;
    });
    return as_unsigned(team.sum(as_signed(passed)));
  }
  template <LaneTeam Team, class Test>
  [[nodiscard]] SORTIE_INLINE DraftSet where(const Team& team, DraftSet set,
                                             const Test& test) const {
    return numbers_where(team, set,
                         [&](int number) SORTIE_LAMBDA { return test(drafts_[number]); });
  }
  template <LaneTeam Team, class Action>
  SORTIE_INLINE void for_each(const Team& team, DraftSet set, const Action& action) const {
    (void)where(team, set, [&](Draft& draft) SORTIE_LAMBDA {
      action(draft);
      return false;
    });
  }

  /// Shows the lanes a draft's pattern and noise as they now are.
  template <class Number>
  SORTIE_INLINE void publish(const Draft& draft, Links links) const {
    models<Number>()[draft.number] = row_model<Number>(draft, rough, links);
  }

  /// Deals the lanes the rows for which `is_wanted(draft, index)`, which must be laid out and
  /// published. It calls `visit(row, the first lane's task, results)`.
  template <class Number, LaneTeam Team, class IsWanted, class Visit>
  [[nodiscard]] SORTIE_INLINE RowResults<Number> for_each_row(const Team& team, DraftSet set,
                                                              const IsWanted& is_wanted,
                                                              const Visit& visit) const {
    using P = Precision<Team, Number>;
    team.once([&]() SORTIE_LAMBDA { *task_count_ = 0; });
    for_each(team, set, [&](Draft& draft) SORTIE_LAMBDA {
      const int rows = draft.fit.pattern.rows;
      int count = 0;
      for (int row = 0; row < rows; ++row) count += static_cast<int>(is_wanted(draft, row));
      draft.tasks = count;
      draft.first_task = Team::claim(task_count_, count);
      std::int32_t* task = tasks_ + draft.first_task;
      const int first_span = draft.number * rows_each_;
      for (int row = 0; row < rows; ++row) {
        if (is_wanted(draft, row)) *task++ = first_span + row;
      }
    });
    const RowResults<Number> results{reinterpret_cast<Number*>(results_),
                                     *task_count_ + kMostLanes};
    P::for_each(team, *task_count_, [&](P::Int task, int first_task) SORTIE_LAMBDA {
      const auto span = gather_fields(spans_, gather(tasks_, task));
      visit(row_at<P>(span, span.length), first_task, results);
    });
    return results;
  }
  template <class Number, LaneTeam Team, class Visit>
  [[nodiscard]] SORTIE_INLINE RowResults<Number> for_each_row(const Team& team, DraftSet set,
                                                              const Visit& visit) const {
    return for_each_row<Number>(
        team, set, [](const Draft&, int) SORTIE_LAMBDA { return true; }, visit);
  }

  template <class P>
  [[nodiscard]] SORTIE_INLINE Row<P> row_at(const RowSpan<typename P::Int>& span,
                                            P::Int labelled) const {
    const auto model = gather_fields(models<typename P::Number>(), span.draft);
    if constexpr (std::same_as<typename P::Number, float>) {
      return {model, span, labelled, occupants_, &rough.points()->x, rough.window()};
    } else {
      const Survey& survey = drafts_[span.draft].survey;
      return {
          model,        span, labelled, occupants_, reinterpret_cast<const double*>(survey.points),
          survey.window};
    }
  }

  RoughSurvey rough;           // It must be built before any work in single precision.
  MemberArrays steps;          // For the filter.
  std::uint32_t* evaluations;  // A running count of whole likelihoods. Only its reader clears it.

 private:
  template <class Number>
  [[nodiscard]] SORTIE_INLINE RowModel<Number>* models() const {
    return reinterpret_cast<RowModel<Number>*>(models_);
  }

  int points_each_, rows_each_, slots_each_;
  Draft* drafts_;
  Label* labels_;
  RowSpan<std::int32_t>* spans_;
  std::int32_t* occupants_;
  RowModel<double>* models_;
  std::int32_t* task_count_;
  std::int32_t* tasks_;  // The spans that the lanes are going through.
  double* results_;
};

/// Goes through `count` fits in batches. `begin(number, index)` may make a draft of that number
/// for the fit of that index, and says whether it has. `work(those drafts, the batch's first
/// index)` follows.
template <LaneTeam Team, class Begin, class Work>
SORTIE_INLINE void in_batches(const Team& team, int count, const Begin& begin, const Work& work) {
  for (int first = 0; first < count; first += kMostDrafts) {
    const DraftSet set = Drafts::numbers_where(
        team, first_drafts(count - first),
        [&](int number) SORTIE_LAMBDA { return begin(number, first + number); });
    if (set != 0) work(set, first);
  }
}

/// Makes the first draft a copy of a fit, and returns the set of that one.
template <LaneTeam Team>
SORTIE_INLINE DraftSet draft_alone(const Team& team, const Drafts& drafts, const Fit& fit,
                                   const Survey& survey) {
  team.once([&]() SORTIE_LAMBDA { drafts.begin(0, fit, survey); });
  return first_drafts(1);
}

}  // namespace sortie::minefield
