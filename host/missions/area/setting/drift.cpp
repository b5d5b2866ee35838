#include "host/missions/area/setting/drift.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <set>

#include "host/base/error.hpp"
#include "host/config/json_text.hpp"
#include "host/config/units.hpp"

namespace sortie::area {
namespace {

using Coefficients = std::array<double, 9>;

/// Allen and Plourde (1999) and Allen (2005), as OpenDrift's classes 1, 7, 20, 26 and 29.
constexpr auto kLeewayClasses = std::to_array<std::pair<std::string_view, Coefficients>>({
    {"person-in-water", {0.96, 0, 12.0, 0.54, 0, 9.4, -0.54, 0, 9.4}},
    {"raft-deep-ballast", {3.52, -2.5, 6.1, 0.62, -3.0, 3.5, -0.45, -0.2, 3.6}},
    {"raft-shallow-ballast", {2.68, 0, 12.0, 1.10, 0, 9.4, -1.10, 0, 9.4}},
    {"raft-no-ballast", {3.70, 0, 12.0, 1.98, 0, 9.4, -1.98, 0, 9.4}},
    {"raft-no-ballast-canopy", {3.39, 0, 2.4, 1.49, 0, 2.4, -1.49, 0, 2.4}},
});

Coefficients leeway_of(const Json& given) {
  if (given.is_string())
    return std::ranges::find(kLeewayClasses, given.get<std::string>(),
                             [](const auto& each) { return each.first; })
        ->second;
  const auto is_coefficient = [](const Json& each) {
    return each.is_number() && std::abs(each.get<double>()) <= 100;
  };
  if (given.size() == Coefficients().size() && std::ranges::all_of(given, is_coefficient)) {
    const auto all = given.get<Coefficients>();
    if (std::min({all[0], all[2], all[5], all[8]}) >= 0) return all;
  }
  throw InputError(
      "drift.leeway is {}; give nine numbers within ±100: a (%), b (cm/s) and sd (cm/s) for "
      "downwind, "
      "right and left. No sd may be negative, nor the downwind a",
      quoted_briefly(given));
}

/// By the time from which each holds.
std::map<double, Vec> velocities_of(const Settings& scenario, const std::string& key) {
  constexpr double kFastest = 90;
  constexpr std::size_t kMostRows = 10'000;
  const Json& given = scenario[key];
  const bool is_table = !given.empty() && given[0].is_array();
  if (given.size() > kMostRows)
    throw InputError("{} has {} rows, and the limit is {}; average them", key, given.size(),
                     kMostRows);
  std::map<double, Vec> velocities;
  for (const Json& row : is_table ? given : Json::array({given})) {
    const std::size_t east = is_table ? 1 : 0;
    const bool has_shape = row.is_array() && row.size() == east + 2;
    const Json numbers =
        !has_shape ? Json()
                   : Json{is_table ? in_unit(row[0], "s", key) : Json(0),
                          in_unit(row[east], "m/s", key), in_unit(row[east + 1], "m/s", key)};
    if (!has_shape || !std::ranges::all_of(numbers, &Json::is_number))
      throw InputError("{} has {}; give [east, north], or rows of [time, east, north]", key,
                       quoted_briefly(row));
    const auto time = numbers[0].get<double>();
    const Vec velocity(numbers[1].get<double>(), numbers[2].get<double>());
    if (velocity.norm() > kFastest)
      throw InputError(
          "{} has {}; give its parts towards east and north, at most {} m/s in all, and not a "
          "direction and a speed",
          key, quoted_briefly(row), kFastest);
    if (!velocities.empty() && time <= velocities.rbegin()->first)
      throw InputError(
          "{} has {} after a row that is no earlier; put the rows in the order of their times", key,
          quoted_briefly(row));
    velocities[time] = velocity;
  }
  return velocities;
}

/// The first row also holds before its time.
Vec velocity_at(const std::map<double, Vec>& velocities, double time) {
  const auto later = velocities.upper_bound(time);
  return (later == velocities.begin() ? later : std::prev(later))->second;
}

}  // namespace

std::vector<std::string> leeway_classes() {
  return kLeewayClasses | std::views::keys | std::ranges::to<std::vector<std::string>>();
}

DriftModel::DriftModel(const Settings& scenario) {
  const auto currents = velocities_of(scenario, "drift.current");
  const auto winds = velocities_of(scenario, "drift.wind");
  const bool feels_wind = scenario.has("drift.leeway");
  if (feels_wind) leeway_ = leeway_of(scenario["drift.leeway"]);
  std::set<double> times{0};
  for (const auto* rows : {&currents, &winds}) {
    for (const double time : *rows | std::views::keys) times.insert(std::max(time, 0.0));
  }
  for (const double time : times)
    spells_.emplace_back(time, velocity_at(currents, time),
                         feels_wind ? velocity_at(winds, time) : Vec(0, 0));

  const auto is_any = [](const Vec& velocity) { return velocity != Vec(0, 0); };
  if (scenario.has("objects.prior.particles") &&
      (feels_wind || moves() || std::ranges::any_of(winds | std::views::values, is_any)))
    throw InputError(
        "drift is given, but objects.prior.particles already says how the objects move; leave "
        "drift out");
}

bool DriftModel::has_leeway() const {
  return std::ranges::any_of(spells_, [](const Spell& spell) { return spell.wind != Vec(0, 0); });
}

bool DriftModel::moves() const {
  return has_leeway() || std::ranges::any_of(spells_, [](const Spell& spell) {
           return spell.current != Vec(0, 0);
         });
}

std::pair<double, double> DriftModel::downwind_draws() const {
  const double a = leeway_[0];
  const double sd = leeway_[2];
  if (20 * a >= math::kFarthestNormal * sd) return {1, 0};
  const double z = 20 * a / sd;
  const double share = math::normal_tail(-z);
  return {share, sd * math::exp(-z * z / 2) / (std::sqrt(2 * math::kPi) * share)};
}

Vec DriftModel::mean_shift(double seconds) const {
  const auto [a, b, sd, right_a, right_b, right_sd, left_a, left_b, left_sd] = leeway_;
  const double e = downwind_draws().second;
  Vec shift = Vec::Zero();
  for (std::size_t index = 0; index < spells_.size() && spells_[index].since < seconds; ++index) {
    const auto& [since, current, wind] = spells_[index];
    Vec velocity = current;
    if (const double speed = wind.norm(); speed > 0) {
      const double downwind = (a + e / 20) * speed + b + e / 2;
      const double to_right = ((right_a + left_a) * speed + right_b + left_b) / 2;
      velocity += from_frame(wind / speed, {downwind, -to_right}) / 100;
    }
    shift += (std::min(seconds, index + 1 < spells_.size() ? spells_[index + 1].since : seconds) -
              since) *
             velocity;
  }
  return shift;
}

Drift DriftModel::tabulate(double delay, Tables& tables) const {
  std::vector<Drift::Spell<float>> spells;
  for (const auto& [since, current, wind] : spells_) {
    if (!spells.empty()) spells.back().until = static_cast<float>(since - delay);
    const Vec downwind = wind.normalized();
    spells.emplace_back(kNever, current.x(), current.y(), wind.norm(), downwind.x(), downwind.y());
  }
  const auto part = [&](std::size_t first) {
    return Drift::Leeway(leeway_[first], leeway_[first + 1], leeway_[first + 2]);
  };
  return {.moves = moves(),
          .has_leeway = has_leeway(),
          .delay = static_cast<float>(delay),
          .spells = tables.add(spells),
          .downwind = part(0),
          .right = part(3),
          .left = part(6),
          .downwind_share = static_cast<float>(downwind_draws().first)};
}

}  // namespace sortie::area
