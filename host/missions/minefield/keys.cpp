#include "host/missions/minefield/keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

namespace sortie::minefield {
namespace {

constexpr double kFarthest = 1e9;  // A double still resolves a micrometre there.
constexpr double kLongest = 1e4;
constexpr int kMostSlotsAcross = 2000;

Json uniform(const Json& low, const Json& high) { return {{"uniform", Json::array({low, high})}}; }

/// A value, or a range of them.
Domain drawn(const Domain& domain) {
  const Json range_schema{{"type", "object"},
                          {"properties", {{"uniform", pair_of(domain).schema}}},
                          {"required", {"uniform"}},
                          {"additionalProperties", false}};
  return {
      fmt::format(R"({}, or {{"uniform": [low, high]}} of two such in order)", domain.description),
      [ends = pair_of(domain), domain](const Json& value) -> std::optional<Json> {
        if (!value.is_object()) return domain.admit(value);
        if (value.size() != 1 || !value.contains("uniform")) return std::nullopt;
        const auto range = ends.admit(value["uniform"]);
        if (!range || range->at(0) > range->at(1)) return std::nullopt;
        return uniform(range->at(0), range->at(1));
      },
      {{"anyOf", Json::array({domain.schema, range_schema})}},
      /*names_a_file=*/false,
      domain.range};
}

Domain box_of(const Domain& edge) { return list_of(4, edge, "[xmin, ymin, xmax, ymax]"); }

Domain drawn_number(double least, double most) { return drawn(number_from(least, most)); }
Domain drawn_whole(int least, int most) { return drawn(whole_number(least, most)); }

/// A domain gives whole numbers as integers, and all others as floats.
Range range_of(const Json& value) {
  const Json& low = value.is_object() ? value["uniform"][0] : value;
  const Json& high = value.is_object() ? value["uniform"][1] : value;
  return {
      .low = low.get<double>(), .high = high.get<double>(), .is_whole = low.is_number_integer()};
}

Condition told_the_model() { return with_value("fit.blind", {false}); }
Condition fitting_drift() { return told_the_model() && with_value("fit.model", {"drift"}); }

/// A limit on the patterns that a fit may have. A limit that rules out the true pattern would make
/// every fit fail, so `widened(fallback, truth)` moves its default. `truth` spans the keys `from`.
template <class Widened>
Key fit_limit(Key key, const std::vector<std::string>& from, Widened widened) {
  key.domain = or_null(key.domain, "the default");
  key.derived.from = from;
  key.derived.from.insert(key.derived.from.end(), {"fit.blind", "fit.model"});
  key.derived.value = [=, fallback = key.fallback.get<double>(),
                       effect = key.effect](const Settings& scenario) {
    Range truth = range_of(scenario[from.front()]);
    const Range other = range_of(scenario[from.back()]);
    truth = {.low = std::min(truth.low, other.low), .high = std::max(truth.high, other.high)};
    return Json(effect.holds(scenario) ? widened(fallback, truth) : fallback);
  };
  return key;
}

// A fit's error is a few percent, so a limit moves once the truth is this near to it.
constexpr double kNearLimit = 1.05;
constexpr double kRoomToSpare = 1.5;

double least_spacing(double usual, Range truth) {
  return truth.low < usual * kNearLimit ? std::max(truth.low / kRoomToSpare, 0.01) : usual;
}
double greatest_spacing(double usual, Range truth) {
  return truth.high * kNearLimit > usual ? std::min(truth.high * kRoomToSpare, kLongest) : usual;
}
double greatest_turn(double usual, Range truth) {
  const double turn = std::max(-truth.low, truth.high);
  return turn * kNearLimit > 2 * usual ? turn : usual;
}
double fewest_columns(double usual, Range truth) { return std::min(usual, truth.low); }

/// A key, and the first of the settings that it fills. Words fill none.
struct Entry {
  std::optional<Setting> setting;
  Key key;
};

std::vector<Entry> field_entries() {
  using enum Setting;
  const Domain length = drawn_number(0.01, kLongest);
  const Domain coordinate = drawn_number(-kFarthest, kFarthest);
  return {
      {kSpacing, {"pattern.spacing", uniform(4, 6), length, "m", "C1: between the mines of a row"}},
      {kRowSpacing,
       {"pattern.row_spacing", uniform(4, 8), length, "m",
        "C2: between rows, which stack to the left of the heading"}},
      {kShift,
       {"pattern.shift", nullptr,
        or_null(drawn_number(-kLongest, kLongest), "`pattern.shift_ratio`"), "m",
        "ν: how much further along the odd rows start"}},
      {kShiftRatio,
       {"pattern.shift_ratio", uniform(0.2, 0.8), drawn_number(0, 1), "spacings",
        "The size of the shift where `pattern.shift` is null; its sign is then random",
        without({"pattern.shift"})}},
      {kHeadingDeg,
       {"pattern.heading_deg", uniform(0, 360), drawn_number(-360, 360), "degrees",
        "θ: the first heading of each row, counter-clockwise from +x"}},
      {kOriginX,
       {"pattern.origin", Json::array({uniform(-50, 50), uniform(-50, 50)}), pair_of(coordinate),
        "m", "Where row 0 starts"}},
      {kTurnDeg,
       {"pattern.turn_deg", uniform(-2, 2), drawn_number(-45, 45), "degrees",
        "α: the mean turn of each step"}},
      {kRows,
       {"pattern.rows", uniform(6, 10), drawn_whole(1, kMostSlotsAcross / 2), "",
        "Rows laid. A field has at most 5,000 mines"}},
      {kColumns,
       {"pattern.columns", uniform(10, 15), drawn_whole(1, kMostSlotsAcross / 2), "",
        "Mines in each row; at most 250"}},
      {kShear,
       {"pattern.shear", 0, drawn_number(-kLongest, kLongest), "m",
        "How much further along each row starts than the one before"}},
      {{},
       {"pattern.alternating", false, yes_or_no(), "",
        "Whether the odd rows are laid backwards, along the same arc"}},
      {kStepNoise,
       {"noise.step", 0.15, drawn_number(0, kLongest), "m",
        "σd: the standard deviation of a step's length"}},
      {kTurnNoiseDeg,
       {"noise.turn_deg", 1, drawn_number(0, 45), "degrees",
        "σα: the standard deviation of a step's turn"}},
      {kPlacementNoise,
       {"noise.placement", 0.15, drawn_number(1e-6, kLongest), "m",
        "σ: the standard deviation of a mine about the layer, on each axis"}},
      {kStartNoise,
       {"noise.start", 0, drawn_number(0, kLongest), "m",
        "The standard deviation of each row's start, along the row"}},
      {kHeadingNoiseDeg,
       {"noise.heading_deg", 0, drawn_number(0, 45), "degrees",
        "The standard deviation of each row's first heading"}},
      {kGapNoise,
       {"noise.gap", 0, drawn_number(0, kLongest), "m",
        "The standard deviation of the gap between two rows. These errors add up from row to row"}},
      {kSlipNoise,
       {"noise.slip", 0, drawn_number(0, kLongest), "m",
        "The standard deviation, along the rows, of the offset from one row's start to the next. "
        "These errors add up from row to row"}},
      {kWindowLeft,
       {"survey.window", nullptr, or_null(box_of(coordinate), "a window that follows the field"),
        "m", "A: the ground that is surveyed"}},
      {kWindowColumns,
       {"survey.columns", 4, drawn_whole(1, kMostSlotsAcross / 2), "columns",
        "Without `survey.window`: A is the box around the noise-free slots of this many first "
        "columns, padded by half a spacing",
        without({"survey.window", "survey.centre_column"})}},
      {kWindowCentreColumn,
       {"survey.centre_column", nullptr,
        or_null(drawn_whole(0, kMostSlotsAcross / 2), "`survey.columns`"), "",
        "Makes the surveyed ground a square around this column of the middle row"}},
      {kWindowSide,
       {"survey.side", 6, drawn_number(0.01, kLongest), "spacings",
        "The side of the square around `survey.centre_column`",
        with_any_of({"survey.centre_column"})}},
      {kDetectionProbability,
       {"survey.detection_probability", 0.85, drawn_number(0, 1), "",
        "p: the chance that a mine in A is detected"}},
      {kClutterDensity,
       {"survey.clutter_density", 0, drawn_number(0, 1e6), "per m²",
        "λ: the density of false detections in A"}},
  };
}

std::vector<Entry> method_entries() {
  using enum Setting;
  const Domain length = drawn_number(0.01, kLongest);
  const std::vector<std::string> spacings{"pattern.spacing", "pattern.row_spacing"};
  const Domain extent = or_null(drawn_whole(2, kMostSlotsAcross), "room to spare");
  return {
      {{},
       {"fit.model", "drift", one_of({"drift", "no-drift"}), "",
        "The hierarchical model, or the older one of straight rows and placement noise alone",
        told_the_model()}},
      {{},
       {"fit.blind", false, yes_or_no(), "",
        "Tells the fitter nothing but the points. Of the other keys here it "
        "reads only `fit.max_columns`, `fit.max_rows` and `map.cell`"}},
      {kMinSpacing, fit_limit({"fit.min_spacing", 2, length, "m",
                               "The least C1 and C2 that a fit may have. For closer mines, the "
                               "default is two thirds of the least that is laid",
                               told_the_model()},
                              spacings, least_spacing)},
      {kMaxSpacing, fit_limit({"fit.max_spacing", 12, length, "m",
                               "The greatest C1 and C2 that a fit may have. For wider mines, the "
                               "default is 1.5 times the most that is laid",
                               told_the_model()},
                              spacings, greatest_spacing)},
      {kMaxTurnDeg,
       fit_limit(
           {"fit.max_turn_deg", 4.5, drawn_number(0, 45), "degrees",
            "The starts span turns up to this, and a fit may reach twice as far; 0 fits straight "
            "rows. For sharper turns, the default is the sharpest that is laid",
            fitting_drift()},
           {"pattern.turn_deg"}, greatest_turn)},
      {kMinColumns, fit_limit({"fit.min_columns", 8, drawn_whole(1, kMostSlotsAcross), "",
                               "A fitted row has at least this many mines. For shorter rows, the "
                               "default is the fewest that are laid",
                               told_the_model()},
                              {"pattern.columns"}, fewest_columns)},
      {kMaxColumns,
       {"fit.max_columns", nullptr, extent, "",
        "The most columns that a fitted pattern has, and to which the map continues it. Null is "
        "24, or 9 more than the most "
        "that are laid"}},
      {kMaxRows,
       {"fit.max_rows", nullptr, extent, "",
        "The most rows of a fit. Null is 44, or twice the most that are laid"}},
      {kHeadingCells,
       {"fit.heading_cells", 36, drawn_whole(4, 720), "", "Starting headings, over the full circle",
        told_the_model()}},
      {kTurnCells,
       {"fit.turn_cells", nullptr, or_null(drawn_whole(1, 45), "as many as are needed"), "",
        "Starting turns. Null is one for each 4.5° of `fit.max_turn_deg`", fitting_drift()}},
      {kAnchors,
       {"fit.anchors", 4, drawn_whole(1, 1000), "",
        "Points tried as a row's first for each heading, besides one for each expected clutter "
        "point",
        told_the_model()}},
      {kHiddenColumns,
       {"fit.hidden_columns", 0, drawn_whole(0, 16), "",
        "An anchor is tried in columns 0, 2, ... up to this; give 4 if the rows may begin outside "
        "A",
        told_the_model()}},
      {kRefined,
       {"fit.refined", 12, drawn_whole(1, 1000), "", "How many of the best starts are refined",
        told_the_model()}},
      {kClimbed,
       {"fit.climbed", 3, drawn_whole(1, 100), "",
        "How many of the best distinct fits go on to the climb and the polish", told_the_model()}},
      {kPolishSweeps,
       {"fit.polish_sweeps", 4, drawn_whole(0, 100), "",
        "The most times that each label is challenged", told_the_model()}},
      {{},
       {"map.uncertainty", "mixture", one_of({"mixture", "laplace", "plug-in"}), "",
        "What the map allows for: the pattern's error and where its rows begin, the error alone, "
        "or neither",
        told_the_model()}},
      {kMapCell,
       {"map.cell", 0.5, drawn_number(0.001, kLongest), "m",
        "The side of a cell of the density map"}},
  };
}

std::vector<Entry> entries() {
  std::vector<Entry> all = field_entries();
  std::ranges::move(method_entries(), std::back_inserter(all));
  return all;
}

}  // namespace

std::vector<Key> keys() {
  std::vector<Key> all;
  for (Entry& entry : entries()) all.push_back(std::move(entry.key));
  return all;
}

Scenario read_scenario(const Settings& settings) {
  Scenario scenario;
  for (const auto& [setting, key] : entries()) {
    const Json& value = settings[key.name];
    if (!setting || value.is_null()) continue;
    auto index = static_cast<std::size_t>(*setting);
    for (const Json& each : value.is_array() ? value : Json::array({value}))
      scenario.ranges.at(index++) = range_of(each);
  }
  scenario.alternating = settings["pattern.alternating"] == true;
  scenario.blind = settings["fit.blind"] == true;
  scenario.shift_is_given = !settings["pattern.shift"].is_null();
  if (!settings["survey.centre_column"].is_null()) scenario.window = WindowRule::kAroundSlot;
  if (!settings["survey.window"].is_null()) scenario.window = WindowRule::kGiven;
  if (settings.word("fit.model") == "no-drift") scenario.model = Model::kNoDrift;
  if (settings.word("map.uncertainty") == "laplace") scenario.uncertainty = Uncertainty::kLaplace;
  if (settings.word("map.uncertainty") == "plug-in") scenario.uncertainty = Uncertainty::kPlugIn;
  return scenario;
}

}  // namespace sortie::minefield
