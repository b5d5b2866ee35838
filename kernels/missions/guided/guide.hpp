#pragma once

// Steers by the fitted pattern, one predicted mine at a time. A cell's chance is the map's density
// there, times the likelihood ratio of its looks so far. The map only steers: the final answers
// rest on the looks alone, so it can never declare any ground clear.

#include "kernels/missions/guided/area.hpp"
#include "kernels/missions/guided/kernel.hpp"
#include "kernels/missions/minefield/selection/blind.hpp"
#include "kernels/missions/search/policies/policy.hpp"

namespace sortie::guided {

struct GuideMemory {
  SORTIE_INLINE GuideMemory(Arena& arena, const minefield::Capacity& capacity)
      : finds(arena.take<Vec>(capacity.points)),
        outline(arena.take<Edge>(4)),
        fitting(arena, capacity),
        blind(arena, capacity.points),
        survey(arena.take<minefield::Survey>(1)),
        fits(arena, 1, capacity.points),
        forecast_rows(arena.take<int>(1)),
        forecast(arena, capacity) {}

  Vec* finds;
  Edge* outline;  // Of the window.
  minefield::FitMemory fitting;
  minefield::BlindMemory blind;
  minefield::Survey* survey;
  minefield::FitPool fits;  // The one that steers.
  int* forecast_rows;       // How many it had at the last forecast.
  minefield::ForecastMemory forecast;

  [[nodiscard]] SORTIE_INLINE minefield::Forecast last_forecast(
      const minefield::Capacity& capacity) const {
    return {
        .slots = forecast.slots, .rows = *forecast_rows, .reach = minefield::open_reach(capacity)};
  }
};

/// Gives the newest point of a fit a slot, which may lie beyond its rows and columns.
SORTIE_OUTLINED void label_newest(minefield::Fit& fit, int row, int column,
                                  const minefield::FitSettings& limits) {
  const int first_row = min(row, 0);
  const int last_row = max(row, fit.pattern.rows - 1);
  const int lead = max(-column, 0);
  if (last_row - first_row >= limits.max_rows || fit.pattern.columns + lead > limits.max_columns)
    return;
  keep_rows(fit, first_row, last_row);
  if (lead > 0) add_columns(fit, {.even = lead, .odd = lead}, limits.max_columns);
  fit.labels[fit.points - 1] = minefield::Label::of(row - first_row, column + lead);
  fit.pattern.columns = occupied(fit).columns;
}

template <TileTeam Team>
class Guide {
 public:
  SORTIE_INLINE Guide(const Search<Team>& mission, const Area& area, const Kernel& kernel,
                      const GuideMemory& memory, Steering& steering)
      : mission_(mission), area_(area), kernel_(kernel), memory_(memory), steering_(steering) {}

  /// The first fit knows which ground was searched. Later ones have only their points' hull.
  SORTIE_INLINE void begin_fit(minefield::BlindProgress& progress, int finds, bool is_first) const {
    minefield::Knowledge known;
    // A find is placed at its cell's centre, so its error is uniform over the cell.
    known.position_error = area_.params.world.cell_size / ::sqrt(12.0);
    known.prior.log_odds_of_alternating = minefield::Prior::kNever;
    const auto [low, high, outline] = window();
    mission_.team.once([&]() SORTIE_LAMBDA {
      const std::array<Vec, 4> corners{low, Vec(high.x(), low.y()), high, Vec(low.x(), high.y())};
      for (int side = 0; side < 4; ++side)
        memory_.outline[side] = {corners[side], corners[(side + 1) % 4]};
    });
    if (is_first) known.searched = {.edges = memory_.outline, .count = 4, .area = window().area()};
    begin_blind(mission_.team, memory_.fitting, memory_.blind, progress, known, memory_.finds,
                finds, kernel_.capacity.settings);
  }

  /// Takes the finding if it is a pattern that explains as many finds as the last.
  SORTIE_INLINE void end_fit() const {
    const minefield::Finding& finding = *memory_.blind.finding;
    if (finding.verdict != minefield::Verdict::kPattern) return;
    if (steering_.has_pattern && finding.rivals[0].mines < occupied(fit()).mines) return;
    mission_.team.once([&]() SORTIE_LAMBDA {
      memory_.fits.store(0, memory_.blind.rival_fits[0]);
      fit().pattern.columns = occupied(fit()).columns;
      *memory_.survey = memory_.blind.problem->map_part(finding, 0).survey;
      memory_.survey->window = window();
    });
    steering_ = {.has_pattern = true, .is_stale = true};
  }

  /// The newest find reconditions its row, if it lies near an open slot.
  SORTIE_INLINE void take_find() const {
    constexpr double kFarthest = 25;  // A find of greater χ² does not belong to the slot.
    constexpr int kCostOffset = 100;  // Keeps the cost positive, as `best_slot` needs.
    if (!steering_.has_pattern) return;
    const minefield::Forecast forecast = fresh_forecast();
    const Vec find = memory_.finds[fit().points];
    const int slot =
        best_slot(forecast, [&](const minefield::Prediction& prediction) SORTIE_LAMBDA {
          const double chi_square = prediction.mine.chi_square(find);
          return chi_square < kFarthest
                     ? kCostOffset + chi_square + math::log(determinant(prediction.mine.covariance))
                     : kNever;
        });
    mission_.team.once([&]() SORTIE_LAMBDA {
      fit().labels[fit().points] = {};
      memory_.survey->count = ++fit().points;
      if (slot >= 0)
        label_newest(fit(), forecast.row_of(slot), forecast.column_of(slot),
                     kernel_.capacity.settings);
    });
    if (slot >= 0) steering_ = {.has_pattern = true, .is_stale = true};
  }

  /// The next action, which is to rest once the predictions are used up.
  [[nodiscard]] SORTIE_INLINE search::Action next() const {
    while (steering_.has_pattern && !steering_.is_used_up) {
      if (steering_.slot >= 0 && is_on_its_way(view())) return search::Action::pursue(view());
      const minefield::Forecast forecast = fresh_forecast();
      if (steering_.slot < 0) steering_.slot = cheapest_slot(forecast);
      steering_.is_used_up = steering_.slot < 0;
      if (steering_.is_used_up) break;
      go_to_see(view(), likeliest_cell(forecast.slots[steering_.slot]));
      if (view().destination().target != search::kNoCell) return search::Action::pursue(view());
      give_up(forecast, steering_.slot);
      steering_.slot = -1;
    }
    return {};
  }

 private:
  [[nodiscard]] SORTIE_INLINE search::PolicyView<Search<Team>> view() const {
    return search::PolicyView(mission_);
  }

  // The margins below are judgements. docs/methods/guided-search.md gives their measured effect as
  // a whole.
  static constexpr double kNever = 1e30;

  // These are judgements, which trade the mines found by steering against the distance travelled.
  /// A cell whose chance is below this times the prior is left to the sweep.
  static constexpr double kLeastLift = 0.3;
  /// An empty slot beyond the fit multiplies the presence of those as far out by this.
  static constexpr double kAfterFailure = 0.25;
  /// The area searched for one mine is taken as this times √det of its covariance.
  static constexpr double kAreaWeight = 30;
  /// A slot of less presence is never visited.
  static constexpr double kLeastPresence = 1e-9;
  /// A slot of no greater q lies mostly in the window, whose misses the forecast already counts.
  static constexpr double kOutsideMissChance = 0.5;

  [[nodiscard]] SORTIE_INLINE minefield::Fit& fit() const { return memory_.fits[0]; }

  [[nodiscard]] SORTIE_INLINE Window window() const {
    const Box& cells = area_.window;
    return {.low = area_.in_metres({cells.left - 0.5, cells.bottom - 0.5}),
            .high = area_.in_metres({cells.right - 0.5, cells.top - 0.5})};
  }

  [[nodiscard]] SORTIE_INLINE minefield::Forecast fresh_forecast() const {
    if (steering_.is_stale) {
      forecast_of(mission_.team, *memory_.survey, fit(), minefield::open_reach(kernel_.capacity),
                  memory_.fitting.drafts, memory_.forecast);
      mission_.team.once([&]() SORTIE_LAMBDA {
        fit().pattern = memory_.fitting.drafts[0].fit.pattern;
        *memory_.forecast_rows = fit().pattern.rows;
      });
      steering_.is_stale = false;
    }
    return memory_.last_forecast(kernel_.capacity);
  }

  /// The open slot of least `cost`, which is positive; -1 if all cost kNever.
  template <class Cost>
  [[nodiscard]] SORTIE_INLINE int best_slot(const minefield::Forecast& forecast,
                                            const Cost& cost) const {
    search::ScoredCell best{.score = float_bits(static_cast<float>(kNever)), .cell = -1};
    mission_.team.for_each_index(forecast.size(), [&](int slot) SORTIE_LAMBDA {
      if (!forecast.slots[slot].is_open()) return;
      const search::ScoredCell own{
          .score = float_bits(static_cast<float>(max(cost(forecast.slots[slot]), 0.0))),
          .cell = slot};
      if (own.score < best.score) best = own;
    });
    const std::int32_t least = mission_.team.least(best.score);
    return mission_.team.least(best.score == least ? best.cell : search::kNoCell);
  }

  /// The chance of a slot's likeliest cell, over the least chance that is worth a look.
  [[nodiscard]] SORTIE_INLINE double lift_of(const minefield::Prediction& slot) const {
    const double flat_prior = math::exp(area_.params.world.prior / kUnitsPerNat);
    return slot.presence * slot.mine.peak_density() * math::square(area_.params.world.cell_size) /
           (kLeastLift * flat_prior);
  }

  /// The slot that costs the least distance for each expected mine, counting the way there and the
  /// search of its ellipse.
  [[nodiscard]] SORTIE_INLINE int cheapest_slot(const minefield::Forecast& forecast) const {
    const Vec here = area_.in_metres(mission_.state.vehicle.position.point());
    const double swath = kernel_.lane_spacing * area_.params.world.cell_size;
    return best_slot(forecast, [&](const minefield::Prediction& slot) SORTIE_LAMBDA {
      if (slot.presence < kLeastPresence) return kNever;
      const double spread = ::sqrt(determinant(slot.mine.covariance));
      return ((slot.mine.mean - here).norm() + kAreaWeight * spread / swath) / slot.presence;
    });
  }

  /// The cell with the highest ratio of chance to distance, among those that are still worth a
  /// look.
  [[nodiscard]] SORTIE_INLINE search::CellId likeliest_cell(
      const minefield::Prediction& slot) const {
    using Ints = Search<Team>::Ints;
    const double log_lift = math::log(max(lift_of(slot), 1e-300));
    if (log_lift <= 0) return search::kNoCell;
    const Vec half = Vec(::sqrt(slot.mine.covariance(0, 0)), ::sqrt(slot.mine.covariance(1, 1))) *
                     ::sqrt(2 * log_lift);
    const Vec mean = area_.in_cells(slot.mine.mean);
    const Matrix<2> precision = inverse(slot.mine.covariance) *
                                (math::square(area_.params.world.cell_size) * kUnitsPerNat / 2);
    const auto xx = static_cast<float>(precision(0, 0));
    const auto xy = static_cast<float>(2 * precision(0, 1));
    const auto yy = static_cast<float>(precision(1, 1));
    const auto peak = static_cast<float>(log_lift * kUnitsPerNat);
    const search::Place place = mission_.state.vehicle.place;
    const Team& team = mission_.team;
    const LogOdds prior = area_.params.world.prior;
    const Box box = area_.cells_between(slot.mine.mean - half, slot.mine.mean + half);
    if (box.area() == 0) return search::kNoCell;  // It may then lie outside the world.
    search::LowestCell lowest(team);
    team.for_each_tile(tiles_under(box), [&](TileIndex tile) SORTIE_LAMBDA {
      const auto dx =
          team.template cell_x<float>() + to_float(tile.x()) - static_cast<float>(mean.x());
      const auto dy =
          team.template cell_y<float>() + to_float(tile.y()) - static_cast<float>(mean.y());
      const Ints belief = team.load_tile(mission_.world.tile(tile).belief.data());
      const auto looks = to_float(min(belief - prior, Ints(0)));
      const auto chance = looks + peak - (dx * (dx * xx + dy * xy) + dy * dy * yy);
      const auto worth_a_look = chance > 0.0F && belief < prior + 1;
      const Ints remoteness = math::fixed_log2(place.distances_squared(team, tile) + 1.0F) >> 1;
      lowest.offer(tile, cells_in(box, tile) & team.bits(worth_a_look),
                   remoteness - truncate(only_if(worth_a_look, chance)));
    });
    return lowest.best().cell;
  }

  /// An empty slot beyond the fit's own makes it less likely that the field reaches so far.
  SORTIE_INLINE void give_up(const minefield::Forecast& forecast, int failed) const {
    const auto is_as_far_out = [](int index, int edge, int count) SORTIE_LAMBDA {
      return (edge >= 0 || index <= edge) && (edge < count || index >= edge);
    };
    const int row = forecast.row_of(failed);
    const int column = forecast.column_of(failed);
    const int columns = fit().pattern.columns;
    const bool is_beyond = row < 0 || row >= forecast.rows || column < 0 || column >= columns;
    const bool tells = is_beyond && forecast.slots[failed].miss_chance > kOutsideMissChance;
    mission_.team.for_each_index(forecast.size(), [&](int slot) SORTIE_LAMBDA {
      if (tells && is_as_far_out(forecast.row_of(slot), row, forecast.rows) &&
          is_as_far_out(forecast.column_of(slot), column, columns))
        forecast.slots[slot].presence *= kAfterFailure;
      if (slot == failed) forecast.slots[slot].presence = 0;
    });
  }

  const Search<Team>& mission_;
  const Area& area_;
  const Kernel& kernel_;
  const GuideMemory& memory_;
  Steering& steering_;
};

template <TileTeam Team>
SORTIE_OUTLINED search::Action next_action(const Guide<Team>& guide) {
  return guide.next();
}

template <TileTeam Team>
SORTIE_OUTLINED void take_find(const Guide<Team>& guide) {
  guide.take_find();
}

}  // namespace sortie::guided
