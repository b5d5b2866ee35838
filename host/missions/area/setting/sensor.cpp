#include "host/missions/area/setting/sensor.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "host/base/error.hpp"
#include "host/missions/search/given_rows.hpp"
#include "kernels/core/special.hpp"

namespace sortie::area {

std::vector<LateralRangeCurve::Row> LateralRangeCurve::read_rows(const Settings& scenario) {
  constexpr std::size_t kMostRows = 10'000;
  std::vector<ColumnLayout> layouts{{{"range", "distance", "lateral range"}, {"pd", "pod"}}};
  if (const Json& own = scenario["sensor.curve_columns"]; !own.is_null())
    layouts.insert(layouts.begin(), {{own[0].get<std::string>()}, {own[1].get<std::string>()}});
  std::vector<Row> given;
  search::for_each_given_row(scenario, "sensor.curve", layouts,
                             "sensor.curve_columns can name other headings",
                             [&](const std::vector<double>& row) {
                               if (row[0] < 0 || row[0] > 1e8)
                                 throw InputError("range is {}; give metres, from 0", row[0]);
                               if (row[1] < 0 || row[1] > 1)
                                 throw InputError(
                                     "pd is {}; give the range first, and then a probability from "
                                     "0 to 1, not a percentage",
                                     row[1]);
                               given.push_back({.range = row[0], .pd = row[1]});
                             });

  // Two rows with one range are a step in a curve that is drawn in order. In a range test, which
  // is in no order or has more of them, they are trials to be averaged.
  const auto is_tripled = [](const auto& rows) {
    return std::get<0>(rows).range == std::get<2>(rows).range;
  };
  std::vector<Row> rows;
  if (std::ranges::is_sorted(given, {}, &Row::range) &&
      std::ranges::none_of(given | std::views::adjacent<3>, is_tripled)) {
    rows = given;
  } else {
    std::map<double, std::vector<double>> trials;
    for (const Row& row : given) trials[row.range].push_back(row.pd);
    for (const auto& [range, pds] : trials)
      rows.push_back(
          {.range = range,
           .pd = std::ranges::fold_left(pds, 0.0, std::plus()) / static_cast<double>(pds.size())});
  }
  if (rows.size() > kMostRows)
    throw InputError("sensor.curve has {} ranges, and the limit is {}; average them in bins",
                     rows.size(), kMostRows);
  if (rows.front().range > 0) rows.insert(rows.begin(), {.range = 0, .pd = rows.front().pd});
  return rows;
}

LateralRangeCurve::LateralRangeCurve(const Settings& scenario) {
  constexpr double kWidthsOfReach = 16;
  if (scenario.has("sensor.curve") == scenario.has("sensor.sweep_width"))
    throw InputError("{}; give one of them",
                     scenario.has("sensor.curve")
                         ? "sensor.curve and sensor.sweep_width are both given"
                         : "sensor.curve and sensor.sweep_width are missing");
  if (scenario.has("sensor.sweep_width")) {
    sweep_width_ = scenario.number("sensor.sweep_width");
    is_inverse_cube_ = scenario["sensor.shape"] == "inverse-cube";
    rows_ = {
        {0, 1},
        {is_inverse_cube_ ? scenario.number_or("sensor.max_range", kWidthsOfReach * sweep_width_)
                          : sweep_width_ / 2,
         1}};
    return;
  }
  rows_ = read_rows(scenario);
  for (const auto [near, far] : rows_ | std::views::pairwise)
    sweep_width_ += (far.range - near.range) * (near.pd + far.pd);
  if (sweep_width_ < 1e-3)
    throw InputError(
        "sensor.curve has no area under it, so no pass can detect; give a range above 0 with a pd "
        "above 0");
}

double LateralRangeCurve::cube_area() const {
  return only_if(is_inverse_cube_, math::square(sweep_width_) / (4 * math::kPi));
}

double LateralRangeCurve::pd_at(double range) const {
  if (range > reach()) return 0;
  if (is_inverse_cube_)
    return 1 - math::exp(-cube_area() / std::max(range * range, cube_area() / 100));
  const auto far = std::ranges::lower_bound(rows_, range, {}, &Row::range);
  if (far == rows_.begin()) return far->pd;
  const Row& near = *std::prev(far);
  return near.pd + (far->pd - near.pd) * (range - near.range) / (far->range - near.range);
}

double LateralRangeCurve::greatest_pd() const { return std::ranges::max(rows_, {}, &Row::pd).pd; }

void LateralRangeCurve::tabulate(Sensor& sensor, Tables& tables) const {
  std::vector<Sensor::CurveRow> rows;
  for (const auto [near, far] : rows_ | std::views::pairwise) {
    if (far.range > near.range)
      rows.emplace_back(near.range, 1 - near.pd, (near.pd - far.pd) / (far.range - near.range));
  }
  sensor.curve = tables.add(rows);
  sensor.curve_rows = static_cast<int>(rows.size());
  sensor.cube_area = static_cast<float>(cube_area());
  sensor.reach = static_cast<float>(reach());
  sensor.half_width = static_cast<float>(half_width());
}

}  // namespace sortie::area
