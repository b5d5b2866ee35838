#include "host/apps/fit/keys.hpp"

#include <algorithm>
#include <cmath>

#include "host/base/error.hpp"
#include "host/missions/minefield/keys.hpp"

namespace sortie::fitting {
namespace {

std::vector<Key> make_keys() {
  constexpr double kLongest = 1e4;
  const Domain length = number_from(1e-3, kLongest);
  std::vector<Key> keys;
  const std::vector<Key> of_mission = minefield::keys();
  const auto add = [&](const std::string& name, const Domain& domain) {
    Key& key = keys.emplace_back(*std::ranges::find(of_mission, name, &Key::name));
    key.fallback = nullptr;
    key.domain = or_null(domain, "an estimate");
  };
  for (const char* name : {"pattern.spacing", "pattern.row_spacing"}) add(name, length);
  add("pattern.heading_deg", number_from(-360, 360));
  add("pattern.turn_deg", number_from(-45, 45));
  add("pattern.shear", number_from(-kLongest, kLongest));
  add("pattern.alternating", yes_or_no());
  for (const auto& [name, unit] : kNoiseNames)
    add(fmt::format("noise.{}", name),
        name == std::string_view("placement") ? length : number_from(0, unit == 1 ? kLongest : 45));
  add("survey.detection_probability", number_above(0, 1));
  add("survey.clutter_density", number_from(0, 1e6));
  keys.push_back({"survey.rounding", nullptr, or_null(number_from(0, kLongest), "an estimate"), "m",
                  "What the positions were rounded to, or 0 if they are exact. By default it is "
                  "read from their digits"});
  for (const char* name : {"fit.min_spacing", "fit.max_spacing"}) add(name, length);
  keys.push_back(*std::ranges::find(of_mission, "fit.max_turn_deg", &Key::name));
  keys.back().domain = number_from(0, 45);
  add("map.cell", length);
  return keys;
}

}  // namespace

const std::vector<Key>& fit_keys() {
  static const std::vector<Key> keys = make_keys();
  return keys;
}

minefield::Knowledge knowledge_of(const Settings& settings, double position_error) {
  using namespace minefield;
  const auto if_given = [&](const std::string& key, const auto& take) {
    if (!settings[key].is_null()) take(settings.number(key));
  };
  Knowledge known;
  known.position_error = position_error;
  for (int term = 0; term < Noise::kTerms; ++term)
    if_given(fmt::format("noise.{}", kNoiseNames.at(term).name),
             [&](double sd) { known.noise[term] = sd * kNoiseNames.at(term).unit; });
  if_given("noise.placement",
           [&](double sd) { known.noise.placement = std::hypot(sd, position_error); });
  if_given("survey.detection_probability", [&](double p) { known.detection_probability = p; });
  if_given("survey.clutter_density", [&](double density) { known.clutter_density = density; });
  if_given("fit.min_spacing", [&](double least) { known.min_spacing = least; });
  if_given("fit.max_spacing", [&](double most) { known.max_spacing = most; });
  if (known.max_spacing != kUnknown && known.max_spacing < known.min_spacing)
    throw InputError("fit.max_spacing is {}; give at least fit.min_spacing", known.max_spacing);

  Prior& prior = known.prior;
  known.max_turn = settings.number("fit.max_turn_deg") * math::kDegree;
  if (known.max_turn == 0) prior.pin(kTurn, 0);
  if_given("pattern.spacing", [&](double spacing) { prior.pin(kSpacing, spacing); });
  if_given("pattern.row_spacing", [&](double spacing) { prior.pin(kRowSpacing, spacing); });
  if_given("pattern.heading_deg",
           [&](double degrees) { prior.pin(kHeading, degrees * math::kDegree); });
  if_given("pattern.shear", [&](double shear) { prior.pin(kShear, shear); });
  if_given("pattern.turn_deg", [&](double degrees) {
    prior.pin(kTurn, degrees * math::kDegree);
    known.max_turn = std::max(known.max_turn, std::abs(degrees) * math::kDegree);
  });
  if (const Json& alternating = settings["pattern.alternating"]; !alternating.is_null())
    prior.log_odds_of_alternating = alternating == true ? Prior::kSure : Prior::kNever;
  return known;
}

std::optional<double> stated_rounding(const Settings& settings) {
  if (settings["survey.rounding"].is_null()) return std::nullopt;
  return settings.number("survey.rounding");
}

}  // namespace sortie::fitting
