#pragma once

// How well a map finds the mines that the survey left.

#include <cstdint>

#include "kernels/core/work_item.hpp"
#include "kernels/missions/minefield/prediction/density.hpp"
#include "kernels/missions/minefield/recovery.hpp"

namespace sortie::minefield {

SORTIE_INLINE double share(int part, int whole) {
  return whole > 0 ? static_cast<double>(part) / whole : kAbsent;
}

/// The share of the undetected mines that lie in their own slot's ellipse of the `claimed` share. A
/// mine whose slot the map lacks, or takes as filled, lies outside.
template <LaneTeam Team, class Ellipses>
SORTIE_OUTLINED double coverage(const Team& team, const Field& field, const Ellipses& ellipses,
                                const Renumbering& renumbering, double claimed = 0.95) {
  const double edge = chi_square_holding(claimed);
  int undetected = 0;
  int covered = 0;
  team.for_each_index(field.mine_count(), [&](int index) SORTIE_LAMBDA {
    const Mine& mine = field.mines[index];
    if (mine.detected) return;
    const auto [row, column] = renumbering.of(field.truth, field.slot_of(index));
    const Gaussian* law = ellipses.ellipse(row, column);
    ++undetected;
    covered += static_cast<int>(law != nullptr && law->chi_square(mine.place) <= edge);
  });
  covered = team.sum(covered);
  return share(covered, team.sum(undetected));
}

/// Tests the Gaussian approximation against the exact generator, as in the paper's Figure 4: for
/// each column, the share of the rows whose mine lies in the ellipse that the true pattern gives
/// before any survey. `unsurveyed` is that pattern's forecast from no points.
template <LaneTeam Team>
SORTIE_INLINE void sample_model_coverage(const Team& team, const Field& field,
                                         const Forecast& unsurveyed, int columns,
                                         CurveSample* samples) {
  const Pattern& pattern = field.truth.pattern;
  const double edge = chi_square_holding(0.95);
  team.for_each_index(columns, [&](int column) SORTIE_LAMBDA {
    int covered = 0;
    for (int row = 0; row < pattern.rows; ++row) {
      const Vec& place = field.mines[row * pattern.columns + column].place;
      covered += static_cast<int>(unsurveyed.at(row, column).mine.chi_square(place) <= edge);
    }
    samples[column] = fraction_sample(share(covered, pattern.rows));
  });
}

/// Searches the ground around the mines, outside the window, in the order of a map's density.
class Clearance {
 public:
  SORTIE_INLINE Clearance(Arena& arena, int most_mines, int most_cells)
      : grid_(arena.take<DensityGrid>(1)),
        latest_(arena.take<Component>(1)),
        words_(arena.take<std::int32_t>(most_cells + kMostLanes)),
        at_mines_(arena.take<double>(most_mines)),
        order_(arena.take<std::uint64_t>(most_mines)),
        most_cells_(most_cells) {}

  /// The ground is the mines' box along the true heading, padded by half a spacing. Its cells are
  /// coarser than `cell` only if there is no room for them.
  template <LaneTeam Team>
  SORTIE_INLINE void begin(const Team& team, const Field& field, double cell) const {
    team.once([&]() SORTIE_LAMBDA {
      const Pattern& pattern = field.truth.pattern;
      const Vec along = unit(pattern.heading);
      const auto place = [&](int mine) SORTIE_LAMBDA {
        return into_frame(along, field.mines[mine].place - pattern.origin);
      };
      Window box = Window::at(place(0));
      for (int mine = 1; mine < field.mine_count(); ++mine) box.take_in(place(mine));
      box = box.padded(pattern.spacing / 2);
      const auto cells = [&](int axis) SORTIE_LAMBDA {
        return max(1.0, math::nearest_whole((box.high(axis) - box.low(axis)) / cell));
      };
      constexpr double kCoarsening = 1.25;  // A smaller factor leaves the cells finer.
      while (cells(0) * cells(1) > most_cells_) cell *= kCoarsening;
      *grid_ = {
          .first_centre = pattern.origin + from_frame(along, box.low + Vec::Constant(cell / 2)),
          .along = along,
          .cell = cell,
          .width = static_cast<int>(cells(0)),
          .height = static_cast<int>(cells(1)),
          .words = words_};
    });
    grid_->clear(team);
    team.for_each_index(field.mine_count(), [&](int mine) SORTIE_LAMBDA { at_mines_[mine] = 0; });
  }

  [[nodiscard]] SORTIE_INLINE const DensityGrid& grid() const { return *grid_; }

  /// Begins to add one component of the map. Returns how many slots are left for `paint_further`.
  template <LaneTeam Team>
  [[nodiscard]] SORTIE_INLINE int add(const Team& team, const Field& field,
                                      const Forecast& forecast, double weight) const {
    team.once([&]() SORTIE_LAMBDA { *latest_ = {.forecast = forecast, .weight = weight}; });
    team.for_each_index(field.mine_count(), [&](int mine) SORTIE_LAMBDA {
      if (is_beyond(field, mine))
        at_mines_[mine] += weight * density_at(field.survey, forecast, field.mines[mine].place);
    });
    return forecast.size();
  }

  /// Paints a slice of the `left` last slots, since each may cover the whole grid. Returns how many
  /// are left then.
  template <LaneTeam Team>
  [[nodiscard]] SORTIE_INLINE int paint_further(const Team& team, int left) const {
    constexpr int kCellsPerSlice = 1 << 26;
    const int count = min(left, kCellsPerSlice / grid_->cells());
    const int first = latest_->forecast.size() - left;
    paint(team, *grid_, latest_->forecast, latest_->weight, first, first + count);
    return left - count;
  }

  /// The share of the ground that is searched until 95% of its mines are found.
  template <LaneTeam Team>
  [[nodiscard]] SORTIE_INLINE double area_to_95(const Team& team, const Field& field) const {
    int mines = 0;
    team.for_each_index(field.mine_count(), [&](int mine) SORTIE_LAMBDA {
      const auto faintness = ~as_unsigned(float_bits(static_cast<float>(at_mines_[mine])));
      order_[mine] = is_beyond(field, mine) ? sort_key(faintness, mine) : ~std::uint64_t{0};
      mines += static_cast<int>(is_beyond(field, mine));
    });
    mines = team.sum(mines);
    if (mines == 0) return kAbsent;
    team.sort(order_, field.mine_count());
    const double level = at_mines_[index_in(order_[(95 * mines + 99) / 100 - 1])];

    int ground = 0;
    int searched = 0;
    team.for_each_index(grid_->cells(), [&](int cell) SORTIE_LAMBDA {
      if (field.survey.window.contains(grid_->centre(cell))) return;
      ++ground;
      searched += static_cast<int>(grid_->density(field.survey, cell) >= level);
    });
    searched = team.sum(searched);
    return share(searched, team.sum(ground));
  }

 private:
  struct Component {
    Forecast forecast;
    double weight;
  };

  SORTIE_INLINE static bool is_beyond(const Field& field, int mine) {
    return !field.survey.window.contains(field.mines[mine].place);
  }

  DensityGrid* grid_;
  Component* latest_;
  std::int32_t* words_;
  double* at_mines_;  // The density at each mine.
  std::uint64_t* order_;
  int most_cells_;
};

}  // namespace sortie::minefield
