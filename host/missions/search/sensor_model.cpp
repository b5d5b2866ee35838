#include "host/missions/search/sensor_model.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <ranges>

#include "host/base/error.hpp"
#include "host/missions/search/given_rows.hpp"

namespace sortie::search {
namespace {

/// A row is a range, pd and perhaps pfa.
void check_row(const std::vector<double>& row) {
  if (row[0] < 0 || row[0] > 1e9) throw InputError("range is {}; give metres, from 0", row[0]);
  for (std::size_t column = 1; column < row.size(); ++column) {
    if (row[column] < 0 || row[column] > 1)
      throw InputError("{} is {}; give a probability from 0 to 1, and not a percentage",
                       column == 1 ? "pd" : "pfa", row[column]);
  }
}

SensorModel measured(const Settings& scenario, const std::string& section, const std::string& key,
                     const Json& pfa, double cell_size) {
  std::vector<std::vector<ColumnNames>> layouts{{{"range", "distance"}, {"pd"}}};
  if (const Json& own = scenario[section + ".curve_columns"]; !own.is_null())
    layouts.insert(layouts.begin(), {{own[0].get<std::string>()}, {own[1].get<std::string>()}});
  for (auto& layout : layouts) {
    if (pfa.is_null()) layout.push_back({"pfa"});
  }
  const std::string hint = fmt::format(
      "{0}.curve_columns can name other headings, and {0}.pfa stands in for a missing pfa",
      section);

  std::map<double, std::vector<Rates>> trials;
  for_each_given_row(scenario, key, layouts, hint, [&](const std::vector<double>& row) {
    check_row(row);
    trials[row[0] / cell_size].push_back(
        {.detection = row[1], .false_alarm = pfa.is_null() ? row[2] : pfa.get<double>()});
  });

  SensorModel model;
  for (const auto& [distance, repeats] : trials) {
    double detection = 0;
    double false_alarm = 0;
    for (const Rates& each : repeats) {
      detection += each.detection;
      false_alarm += each.false_alarm;
    }
    // What raises an alarm on empty ground raises it over an object too.
    const auto count = static_cast<double>(repeats.size());
    model.curve[distance] = {.detection = std::max(detection, false_alarm) / count,
                             .false_alarm = false_alarm / count};
  }
  const auto informs = [](const auto& row) {
    return row.second.detection > row.second.false_alarm;
  };
  const auto last = std::ranges::find_if(model.curve | std::views::reverse, informs);
  if (last == model.curve.rend())
    throw InputError("{}: pd is nowhere above pfa, so a look says nothing; check the columns", key);
  model.range = (last == model.curve.rbegin() ? last : std::prev(last))->first;
  return model;
}

}  // namespace

Rates SensorModel::at(double distance) const {
  if (!is_measured()) {
    const double s = std::min(distance * distance / std::max(range * range, 1e-300), 1.0);
    return Rates::wrong_by(1 - peak_accuracy + (peak_accuracy - 0.5) * s * (2 - s));
  }
  constexpr double kRounding = 1 + 1e-9;
  if (distance > curve.rbegin()->first * kRounding) return {};
  const auto far = curve.lower_bound(std::min(distance, curve.rbegin()->first));
  if (far == curve.begin()) return far->second;
  const auto near = std::prev(far);
  const double share = std::min((distance - near->first) / (far->first - near->first), 1.0);
  return {.detection = std::lerp(near->second.detection, far->second.detection, share),
          .false_alarm = std::lerp(near->second.false_alarm, far->second.false_alarm, share)};
}

double SensorModel::contrast_at(double distance) const {
  const Rates rates = at(distance);
  return rates.detection - rates.false_alarm;
}

double SensorModel::peak_contrast(double farthest) const {
  double peak = std::max(contrast_at(0), contrast_at(farthest));
  for (const auto& [distance, rates] : curve) {
    if (distance < farthest) peak = std::max(peak, rates.detection - rates.false_alarm);
  }
  return peak;
}

double SensorModel::sweep_width() const {
  constexpr int kSlices = 256;
  double sum = 0;
  double best = 1e-300;
  for (int slice = 0; slice < kSlices; ++slice) {
    const double contrast = contrast_at((slice + 0.5) * range / kSlices);
    sum += contrast;
    best = std::max(best, contrast);
  }
  return 2 * range * sum / (best * kSlices);
}

double SensorModel::nearest_with(double share, double farthest) const {
  const double wanted = share * peak_contrast(farthest);
  if (contrast_at(0) >= wanted) return 0;
  double near = 0;
  for (const double row : std::views::keys(curve)) {
    const double far = std::min(row, farthest);
    if (contrast_at(far) >= wanted)
      return std::lerp(near, far,
                       (wanted - contrast_at(near)) / (contrast_at(far) - contrast_at(near)));
    near = far;
  }
  return near;
}

double SensorModel::standoff(double farthest) const {
  // Shares of the peak contrast. A look's information goes about as its square.
  constexpr double kPoorBelow = 0.7;
  constexpr double kGoodFrom = 0.95;
  return nearest_with(kPoorBelow, farthest) == 0 ? 0 : nearest_with(kGoodFrom, farthest);
}

SensorPair::SensorPair(const Settings& scenario, const std::string& section, double cell_size) {
  const auto key = [&](const char* part) { return fmt::format("{}.{}", section, part); };
  const bool is_measured = scenario.has(key("curve"));
  truth = is_measured ? measured(scenario, section, key("curve"), scenario[key("pfa")], cell_size)
                      : SensorModel{.range = scenario.number(key("range")) / cell_size,
                                    .peak_accuracy = scenario.number(key("peak_accuracy"))};

  const bool has_range = scenario.has(key("assumed.range"));
  const bool has_peak = scenario.has(key("assumed.peak_accuracy"));
  const bool has_curve = scenario.has(key("assumed.curve"));
  if (has_curve || (is_measured && !has_range && !has_peak)) {
    assumed = measured(scenario, section, key(has_curve ? "assumed.curve" : "curve"),
                       scenario[key(scenario.has(key("assumed.pfa")) ? "assumed.pfa" : "pfa")],
                       cell_size);
    return;
  }
  if (is_measured && has_range != has_peak)
    throw InputError(
        "{} needs both range and peak_accuracy, since the true sensor is a curve; give both",
        key("assumed"));
  if (scenario.has(key("assumed.pfa")) || (scenario.has(key("pfa")) && !is_measured))
    throw InputError("{} has a pfa, which only a curve takes; give a curve, or leave it out",
                     section);
  assumed = {
      .range = scenario.number(key(has_range ? "assumed.range" : "range")) / cell_size,
      .peak_accuracy = scenario.number(key(has_peak ? "assumed.peak_accuracy" : "peak_accuracy"))};
}

}  // namespace sortie::search
