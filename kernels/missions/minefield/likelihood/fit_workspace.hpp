#pragma once

// The scratch memory with which one member of a team works on one fit.

#include <cstddef>
#include <cstdint>

#include "kernels/core/arena.hpp"
#include "kernels/core/team.hpp"
#include "kernels/missions/minefield/likelihood/row_filter.hpp"
#include "kernels/missions/minefield/model/fit.hpp"

namespace sortie::minefield {

/// The best point that a row could take next.
struct Offer {
  double odds;  // Against leaving the point as clutter and the slot empty.
  std::int32_t point;
  std::int32_t column;
  std::int32_t reach;  // How many of the row's columns could hold a point.
};

/// Where a row's points lie along it, against their slots.
struct RowPhase {
  double offset;
  std::int32_t points, first_column;
};

class FitWorkspace {
 public:
  SORTIE_INLINE FitWorkspace(Arena& arena, const Capacity& capacity)
      : evaluations_(arena.take<std::uint32_t>(1)),
        arc_(arena.take<ArcPoint>(capacity.columns())),
        steps_(arena.take<FilterStep<kWithJacobian>>(capacity.columns())),
        mines_(arena.take<Gaussian>(capacity.columns())),
        offers_(arena.take<Offer>(capacity.rows())),
        phases_(arena.take<RowPhase>(capacity.rows())),
        labels_(arena.take<Label>(capacity.points)),
        occupants_(arena.take<std::int32_t>(capacity.slots())) {}

  /// Lays out the first `columns` columns of a fit, which must hold all its labels.
  SORTIE_INLINE void lay_out(const Fit& fit, int columns) {
    columns_ = max(columns, fit.pattern.far_end);
    follow(fit.pattern);
    for (int slot = 0; slot < fit.pattern.rows * columns_; ++slot) occupants_[slot] = kEmpty;
    for (int point = 0; point < fit.points; ++point) {
      if (fit.labels[point].is_mine()) occupant(fit.labels[point]) = point;
    }
  }

  /// After a change to the pattern that leaves the labels as they are.
  SORTIE_INLINE void follow(const Pattern& pattern) const { trace_arc(pattern, columns_, arc_); }

  [[nodiscard]] SORTIE_INLINE Row row(const Survey& survey, const Pattern& pattern,
                                      int index) const {
    return {.survey = survey,
            .pattern = pattern,
            .arc = arc_,
            .occupants = &occupant(Label::of(index, 0)),
            .index = index,
            .first = 0,
            .columns = pattern.runs_backward(index) ? pattern.far_end : columns_,
            .backward = pattern.runs_backward(index)};
  }

  /// Lays out one row alone, which may lie beyond the fit's own, from `behind` columns before its
  /// first. Without `labelled`, it has no points.
  [[nodiscard]] SORTIE_INLINE Row lone_row(const Survey& survey, const Fit& fit, int index,
                                           int behind, int columns, bool labelled) const {
    trace_arc(fit.pattern, columns, arc_ + behind);
    trace_arc_behind(fit.pattern, behind, arc_ + behind);
    for (int column = 0; column < behind + columns; ++column) occupants_[column] = kEmpty;
    for (int point = 0; labelled && point < fit.points; ++point) {
      const Label label = fit.labels[point];
      if (label.is_mine() && label.row == index) occupants_[behind + label.column] = point;
    }
    const bool backward = fit.pattern.runs_backward(index);
    return {.survey = survey,
            .pattern = fit.pattern,
            .arc = arc_ + behind,
            .occupants = occupants_ + behind,
            .index = index,
            .first = backward ? -behind : 0,
            .columns = backward ? fit.pattern.far_end : columns,
            .backward = backward};
  }

  [[nodiscard]] SORTIE_INLINE std::int32_t& occupant(Label slot) const {
    return occupants_[slot.row * columns_ + slot.column];
  }

  template <int kWidth>
  [[nodiscard]] SORTIE_INLINE FilterStep<kWidth>* steps() const {
    return reinterpret_cast<FilterStep<kWidth>*>(steps_);
  }

  [[nodiscard]] SORTIE_INLINE Gaussian* mines() const { return mines_; }  // Of one row.
  [[nodiscard]] SORTIE_INLINE Offer* offers() const { return offers_; }
  [[nodiscard]] SORTIE_INLINE RowPhase* phases() const { return phases_; }

  /// Of the exact likelihood, on this workspace.
  [[nodiscard]] SORTIE_INLINE std::uint32_t& evaluations() const { return *evaluations_; }

  /// A copy to work on. A workspace has room for one.
  [[nodiscard]] SORTIE_INLINE Fit draft_of(const Fit& fit) const {
    Fit draft = fit;
    draft.labels = labels_;
    draft.assign(fit);
    return draft;
  }

 private:
  std::uint32_t* evaluations_;
  ArcPoint* arc_;
  FilterStep<kWithJacobian>* steps_;
  Gaussian* mines_;
  Offer* offers_;
  RowPhase* phases_;
  Label* labels_;
  std::int32_t* occupants_;
  int columns_ = 0;
};

/// A workspace for each thread of a warp.
class FitWorkspaces {
 public:
  SORTIE_INLINE FitWorkspaces(Arena& arena, const Capacity& capacity)
      : capacity_(capacity),
        bytes_(static_cast<std::int64_t>(bytes_for<FitWorkspace>(capacity))),
        memory_(arena.take<std::byte>(kCount * bytes_)) {}

  /// Shares `work(task, workspace)` for each task below `tasks` among the team's members.
  template <LaneTeam Team, class Work>
  SORTIE_INLINE void for_each_task(const Team& team, int tasks, const Work& work) const {
    // A team of vector lanes has one member, whose one workspace stays in the cache.
    const int used = Scalar<typename Team::Int> ? kCount : 1;
    team.for_each_index(min(used, tasks), [&](int member) SORTIE_LAMBDA {
      auto scratch = memory_in<FitWorkspace>(memory_ + member * bytes_, capacity_);
      for (int task = member; task < tasks; task += used) work(task, scratch);
    });
  }

  /// One member does `work(workspace)`.
  template <LaneTeam Team, class Work>
  SORTIE_INLINE void once(const Team& team, const Work& work) const {
    team.once([&]() SORTIE_LAMBDA {
      auto scratch = memory_in<FitWorkspace>(memory_, capacity_);
      work(scratch);
    });
  }

  template <LaneTeam Team>
  SORTIE_INLINE void forget_evaluations(const Team& team) const {
    for_each_task(team, kCount,
                  [](int, FitWorkspace& scratch) SORTIE_LAMBDA { scratch.evaluations() = 0; });
  }
  template <LaneTeam Team>
  [[nodiscard]] SORTIE_INLINE int take_evaluations(const Team& team) const {
    std::uint32_t count = 0;
    for_each_task(team, kCount, [&](int, FitWorkspace& scratch) SORTIE_LAMBDA {
      count += scratch.evaluations();
      scratch.evaluations() = 0;
    });
    return team.sum(as_signed(count));
  }

 private:
  static constexpr int kCount = 32;

  Capacity capacity_;
  std::int64_t bytes_;
  std::byte* memory_;
};

/// Fits whose labels lie side by side in a workspace.
class FitPool {
 public:
  SORTIE_INLINE FitPool(Arena& arena, int fits, int most_points)
      : fits_(arena.take<Fit>(fits)),
        labels_(arena.take<Label>(std::int64_t{fits} * most_points)),
        most_points_(most_points) {}

  SORTIE_INLINE Fit& operator[](int index) const { return fits_[index]; }

  /// Makes fit `index` a pattern with no labels yet, which is no fit.
  SORTIE_INLINE void reset(int index, const Pattern& pattern, int points) const {
    fits_[index] = {
        .pattern = pattern, .log_likelihood = kNoFit, .labels = labels_of(index), .points = points};
    fits_[index].clear_labels();
  }

  SORTIE_INLINE void store(int index, const Fit& fit) const {
    fits_[index].labels = labels_of(index);
    fits_[index].assign(fit);
  }

 private:
  [[nodiscard]] SORTIE_INLINE Label* labels_of(int index) const {
    return labels_ + std::int64_t{index} * most_points_;
  }

  Fit* fits_;
  Label* labels_;
  int most_points_;
};

}  // namespace sortie::minefield
