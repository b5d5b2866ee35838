#include "host/missions/minefield/prepare.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string_view>

#include "host/base/error.hpp"
#include "host/config/json_text.hpp"
#include "host/missions/minefield/keys.hpp"
#include "kernels/missions/minefield/mission.hpp"

namespace sortie::minefield {
namespace {

using enum Setting;

// The search takes time as the square of the points, and finds the best fit less often among more.
constexpr double kMostMines = 5000;
constexpr double kLongestRow = 250;
constexpr double kMostClutter = 5000;
constexpr double kMostCells = 1 << 22;

[[noreturn]] void refuse(const Settings& settings, std::string_view key, std::string_view remedy) {
  throw InputError("{} is {}; {}", key, quoted_briefly(settings[key]), remedy);
}

void fill_in_nulls(const Settings& settings, Scenario& scenario) {
  const auto fix = [&](Setting setting, double value) {
    scenario[setting] = {.low = value, .high = value, .is_whole = true};
  };
  // A fit gets room beyond the true field, so that its limits do not give the field away.
  constexpr double kUsualColumns = 24;
  constexpr double kSpareColumns = 9;
  constexpr double kUsualRows = 44;
  constexpr double kTurnCellDeg = 4.5;  // One start reaches a turn about this far from its own.
  if (settings["fit.max_columns"].is_null())
    fix(kMaxColumns, std::max({kUsualColumns, scenario[kColumns].high + kSpareColumns,
                               scenario[kMinColumns].high}));
  if (settings["fit.max_rows"].is_null())
    fix(kMaxRows, std::max(kUsualRows, 2 * scenario[kRows].high));
  if (settings["fit.turn_cells"].is_null())
    fix(kTurnCells, std::max(1.0, std::ceil(scenario[kMaxTurnDeg].high / kTurnCellDeg)));
}

void check_window(const Settings& settings, const Scenario& scenario) {
  constexpr double kNarrowest = 1e-3;
  if (scenario.window == WindowRule::kGiven) {
    if (!settings["survey.centre_column"].is_null())
      refuse(settings, "survey.centre_column", "give null, or leave out survey.window");
    if (scenario[kWindowRight].low - scenario[kWindowLeft].high < kNarrowest ||
        scenario[kWindowTop].low - scenario[kWindowBottom].high < kNarrowest)
      refuse(settings, "survey.window",
             "give xmax above xmin and ymax above ymin, by at least 0.001");
  }
  if (scenario.window == WindowRule::kAroundSlot &&
      scenario[kWindowCentreColumn].high >= scenario[kColumns].low) {
    refuse(
        settings, "survey.centre_column",
        fmt::format("give a column that every field has: at most {}", scenario[kColumns].low - 1));
  }
}

/// With finer placement than this, rounding would swamp a row's covariance.
void check_noise(const Settings& settings, const Scenario& scenario) {
  const double aside = scenario[kSpacing].high * scenario[kTurnNoiseDeg].high * math::kDegree;
  const double finest = 1e-4 * std::max(scenario[kStepNoise].high, aside);
  if (scenario[kPlacementNoise].low < finest) {
    refuse(settings, "noise.placement",
           fmt::format("give more than {:.3g}, which is 1e-4 of a step's noise", finest));
  }
}

void check_fit(const Settings& settings, const Scenario& scenario) {
  const auto at_least = [&](std::string_view key, Setting setting, std::string_view other,
                            Setting bound) {
    if (scenario[setting].low < scenario[bound].high)
      refuse(settings, key,
             fmt::format("give at least {}, the most that {} can be", scenario[bound].high, other));
  };
  at_least("fit.max_spacing", kMaxSpacing, "fit.min_spacing", kMinSpacing);
  at_least("fit.max_columns", kMaxColumns, "fit.min_columns", kMinColumns);
  at_least("fit.max_columns", kMaxColumns, "pattern.columns", kColumns);
  at_least("fit.max_rows", kMaxRows, "pattern.rows", kRows);
  if (scenario[kHiddenColumns].high >= scenario[kMaxColumns].low)
    refuse(settings, "fit.hidden_columns", "give less than fit.max_columns");
}

double farthest(const Range& range) { return std::max(-range.low, range.high); }

/// Bounds on the noise-free box of a field's first columns, along and across its heading, padded by
/// half a spacing.
Vec largest_extent(const Scenario& scenario, double columns) {
  const double spacing = scenario[kSpacing].high;
  const double shift = scenario.shift_is_given ? farthest(scenario[kShift]) : spacing;
  const double bend = std::min(1.0, farthest(scenario[kTurnDeg]) * math::kDegree * columns / 2);
  return {
      columns * spacing + shift + scenario[kRows].high * farthest(scenario[kShear]),
      (scenario[kRows].high - 1) * scenario[kRowSpacing].high + spacing + bend * columns * spacing};
}

double largest_window_area(const Scenario& scenario) {
  if (scenario.window == WindowRule::kGiven) {
    return (scenario[kWindowRight].high - scenario[kWindowLeft].low) *
           (scenario[kWindowTop].high - scenario[kWindowBottom].low);
  }
  if (scenario.window == WindowRule::kAroundSlot)
    return math::square(scenario[kWindowSide].high * scenario[kSpacing].high);
  // A box needs the largest window when it lies at 45° to the axes.
  const double columns = std::min(scenario[kWindowColumns].high, scenario[kColumns].high);
  return math::square(largest_extent(scenario, columns).sum()) / 2;
}

double most_mines(const Scenario& scenario) {
  return scenario[kRows].high * scenario[kColumns].high;
}

/// A Poisson count exceeds this with a chance below 1e-15.
double most_clutter(const Scenario& scenario) {
  const double mean = scenario[kClutterDensity].high * largest_window_area(scenario);
  return mean == 0 ? 0 : std::floor(mean + 8 * std::sqrt(mean) + 24);
}

void check_size(const Settings& settings, const Scenario& scenario) {
  if (most_mines(scenario) > kMostMines) {
    throw InputError(
        "pattern.rows and pattern.columns give up to {} mines, and the limit is {}; fit a part of "
        "the field, with fewer rows or columns",
        most_mines(scenario), kMostMines);
  }
  if (scenario[kColumns].high > kLongestRow)
    refuse(settings, "pattern.columns",
           fmt::format("give at most {}, and fit a part of each row", kLongestRow));
  const double area = largest_window_area(scenario);
  if (scenario[kClutterDensity].high * area > kMostClutter) {
    refuse(settings, "survey.clutter_density",
           fmt::format("give at most {:.3g}, which puts {} points in the largest window",
                       kMostClutter / area, kMostClutter));
  }
}

/// The standard deviation of the farthest mine.
double largest_drift(const Scenario& scenario) {
  const double columns = scenario[kColumns].high;
  const double aside = math::kDegree * scenario[kSpacing].high * columns;
  return scenario[kPlacementNoise].high + scenario[kStartNoise].high +
         scenario[kHeadingNoiseDeg].high * aside +
         std::sqrt(scenario[kRows].high) * (scenario[kGapNoise].high + scenario[kSlipNoise].high) +
         std::sqrt(columns) *
             (scenario[kStepNoise].high + scenario[kTurnNoiseDeg].high * aside / std::sqrt(3.0));
}

/// Enough for all but wild drifts, whose maps get coarser cells.
int most_cells(const Scenario& scenario) {
  const Vec extent =
      largest_extent(scenario, scenario[kColumns].high) + largest_drift(scenario) * Vec(4, 8);
  return static_cast<int>(
      std::min(kMostCells, (extent / scenario[kMapCell].low + Vec(1, 1)).prod()));
}

}  // namespace

double longest_side(const Scenario& scenario) {
  using enum Setting;
  constexpr double kDriftSds = 12;  // Six standard deviations on each side.
  const double field = largest_extent(scenario, scenario[kColumns].high).norm() +
                       kDriftSds * largest_drift(scenario) + 2 * scenario[kSpacing].high;
  if (scenario.window == WindowRule::kAroundSlot)
    return field + scenario[kWindowSide].high * scenario[kSpacing].high;
  if (scenario.window == WindowRule::kFirstColumns) return field;
  const auto span = [&](Setting origin, Setting low, Setting high) {
    return std::max(scenario[origin].high + field, scenario[high].high) -
           std::min(scenario[origin].low - field, scenario[low].low) + scenario[kSpacing].high;
  };
  return std::max(span(kOriginX, kWindowLeft, kWindowRight),
                  span(kOriginY, kWindowBottom, kWindowTop));
}

Plan prepare(const Settings& settings) {
  Scenario scenario = read_scenario(settings);
  fill_in_nulls(settings, scenario);
  check_window(settings, scenario);
  check_noise(settings, scenario);
  check_size(settings, scenario);
  check_fit(settings, scenario);

  const auto mines = static_cast<int>(most_mines(scenario));
  Kernel kernel{.scenario = scenario,
                .capacity = {.points = mines + static_cast<int>(most_clutter(scenario)),
                             .settings = fit_settings(scenario.model, Values(scenario))},
                .most_mines = mines,
                .most_cells = most_cells(scenario),
                .curve_points = static_cast<int>(scenario[kColumns].low)};
  if (scenario.blind) {
    Capacity& capacity = kernel.capacity;
    capacity.settings = blind_limits(capacity.settings.max_rows, capacity.settings.max_columns);
    capacity.behind = kMostLead;
  }
  kernel.workspace_bytes = bytes_for<MissionMemory>(kernel);

  return {.kernel = kernel};
}

CurveAxes curve_axes(const Settings& settings, int /*model_version*/) {
  const auto columns = static_cast<std::size_t>(read_scenario(settings)[kColumns].low);
  CurveAxes axes{.points = std::vector<std::int64_t>(columns), .units = {1}};
  std::ranges::iota(axes.points, 0);
  return axes;
}

void narrow_ranges(const Settings& settings, MetricRanges& ranges) {
  using enum Setting;
  const Scenario scenario = read_scenario(settings);
  ranges.set(Metric::kPoints, 0, most_mines(scenario) + most_clutter(scenario));
  ranges.set(Metric::kErrorHeadingDeg, -180, 180);
  if (scenario.blind) return;  // It sets its own limits, from the points.
  const double least = scenario[kMinSpacing].low;
  const double most = scenario[kMaxSpacing].high;
  const double turn = 2 * scenario[kMaxTurnDeg].high;
  ranges.set(Metric::kErrorSpacing, least - scenario[kSpacing].high, most - scenario[kSpacing].low);
  ranges.set(Metric::kErrorRowSpacing, least - scenario[kRowSpacing].high,
             most - scenario[kRowSpacing].low);
  ranges.set(Metric::kErrorShift, -most / 2, most / 2);
  ranges.set(Metric::kErrorTurnDeg, -turn - scenario[kTurnDeg].high, turn - scenario[kTurnDeg].low);
}

}  // namespace sortie::minefield
