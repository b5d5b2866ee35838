#include "host/apps/fit/summary.hpp"

#include <cmath>

#include "host/apps/fit/keys.hpp"
#include "host/base/rounding.hpp"
#include "host/missions/minefield/describe.hpp"
#include "kernels/backend/cpu/solo_team.hpp"

namespace sortie::fitting {
namespace {

using namespace minefield;

Json describe_pattern(const Pattern& pattern, const Frame& frame) {
  Json json = describe(pattern);
  json["heading_deg"] = std::fmod(pattern.heading / math::kDegree + 720, 360);
  json["origin"] = describe(frame.to_user(pattern.origin));
  return json;
}

Json pattern_errors(const Survey& survey, const Pattern& pattern, const FitWorkspace& scratch) {
  Information information;
  if (!inform(survey.prior, normal_equations(survey, pattern, scratch), information))
    return nullptr;
  const auto error = [&](Parameter k, double unit = 1) {
    return survey.prior.pins(k)
               ? 0
               : to_digits(information.whiten(ParameterVector::Unit(k)).norm() / unit, 3);
  };
  return {{"spacing", error(kSpacing)},
          {"row_spacing", error(kRowSpacing)},
          {"shift", error(kShift)},
          {"heading_deg", error(kHeading, math::kDegree)},
          {"origin", {error(kOriginX), error(kOriginY)}},
          {"turn_deg", error(kTurn, math::kDegree)},
          {"shear", error(kShear)}};
}

/// From the curvature of the restricted likelihood in the logs of the terms that were estimated.
Noise noise_errors(const Survey& survey, const Knowledge& known, const Pattern& pattern,
                   const FitWorkspace& scratch) {
  constexpr double kNudge = 0.05;
  std::vector<int> terms;
  for (int term = 0; term < Noise::kTerms; ++term) {
    if (known.noise[term] == kUnknown && survey.noise[term] > 0) terms.push_back(term);
  }
  const auto cost = [&](int first, double up, int second, double across) {
    Survey nudged = survey;
    nudged.noise[first] *= std::exp(up);
    nudged.noise[second] *= std::exp(across);
    const auto [misfit, volume] = deviance(nudged, pattern, scratch);
    return (misfit + volume) / 2;
  };
  const auto count = std::ssize(terms);
  Matrix<Noise::kTerms> curvature = Matrix<Noise::kTerms>::Identity() /
                                    2;  // A term that the points hardly bound is still finite.
  for (int i = 0; i < count; ++i) {
    for (int j = 0; j <= i; ++j) {
      for (const double up : {kNudge, -kNudge})
        curvature(i, j) += (cost(terms[i], up, terms[j], up) - cost(terms[i], up, terms[j], -up)) /
                           math::square(2 * kNudge);
    }
  }
  Cholesky<Noise::kTerms> information;
  const bool is_peak = information.factor(curvature);
  Noise errors{};
  for (int i = 0; i < count; ++i)
    errors[terms[i]] = is_peak ? survey.noise[terms[i]] *
                                     information.whiten(Matrix<Noise::kTerms, 1>::Unit(i)).norm()
                               : kAbsent;
  return errors;
}

Json describe_noise(const Noise& noise) {
  Json json;
  for (int term = 0; term < Noise::kTerms; ++term)
    json[kNoiseNames.at(term).name] = to_digits(noise[term] / kNoiseNames.at(term).unit, 4);
  return json;
}

}  // namespace

Json describe_finding(const Question& question, const Solution& solution, const Frame& frame) {
  constexpr std::array kVerdicts{"none", "ambiguous", "pattern"};
  const Finding& finding = solution.finding;
  const Rival& best = finding.rivals.front();
  Json json{{"verdict", kVerdicts.at(static_cast<std::size_t>(finding.verdict))},
            {"score", finding.count > 0 ? Json(to_digits(best.score)) : Json()},
            {"self_check", nullptr},
            {"pattern", nullptr},
            {"noise", nullptr},
            {"survey", nullptr},
            {"standard_errors", nullptr},
            {"rivals", Json::array()}};
  if (!solution.has_map()) return json;

  const Knowledge& known = question.problem().known;
  const Survey survey = question.problem().simplest_survey(best);
  Fit fit = solution.fit(0);
  const Scratch<FitWorkspaces> workspaces(
      {.points = survey.count, .settings = blind_limits(best.pattern.rows, best.pattern.columns)});
  (*workspaces).for_each_task(SoloTeam(), 1, [&](int, FitWorkspace& scratch) {
    Information information;
    if (!solve_pattern(survey, fit, scratch, kFineStep, information)) fit = solution.fit(0);
    scratch.lay_out(fit, best.pattern.columns);
    json["standard_errors"] = {
        {"pattern", pattern_errors(survey, fit.pattern, scratch)},
        {"noise", describe_noise(noise_errors(survey, known, fit.pattern, scratch))}};
  });
  Noise noise = best.noise;
  noise.placement =
      std::sqrt(std::max(math::square(noise.placement) - math::square(known.position_error), 0.0));
  json["pattern"] = describe_pattern(fit.pattern, frame);
  json["pattern"]["direction_is_known"] = finding.direction_is_known;
  json["noise"] = describe_noise(noise);
  json["survey"] = {{"detection_probability", to_digits(best.detection_probability)},
                    {"clutter_density", to_digits(best.clutter_density)},
                    {"area", to_digits(survey.window.area())}};
  for (const Rival& rival : std::span(finding.rivals).first(finding.count)) {
    json["rivals"].push_back({{"score", to_digits(rival.score)},
                              {"weight", to_digits(rival.weight, 3)},
                              {"on_pattern", rival.mines},
                              {"model", rival.extended ? "extended" : "paper"},
                              {"pattern", describe_pattern(rival.pattern, frame)}});
  }
  return json;
}

Json describe_points(const Reports& reports, const Detections& detections,
                     const Solution& solution) {
  Json points = Json::array();
  for (std::size_t index = 0; index < reports.positions.size(); ++index) {
    const Label label =
        solution.has_map() ? solution.labels.front()[detections.of_reports[index]] : Label{};
    points.push_back({{"position", describe(reports.positions[index])},
                      {"row", label.is_mine() ? Json(label.row) : Json()},
                      {"column", label.is_mine() ? Json(label.column) : Json()}});
  }
  return points;
}

Json describe_place(const PredictedMine& place, const Frame& frame) {
  const auto entry = [&](int i, int j) { return to_digits(place.mine.covariance(i, j), 6); };
  return {{"row", place.row},
          {"column", place.column},
          {"mean", describe(frame.to_user(place.mine.mean))},
          {"covariance", {{entry(0, 0), entry(0, 1)}, {entry(0, 1), entry(1, 1)}}},
          {"probability", to_digits(place.probability, 3)}};
}

Json describe_starts(const Question& question, const Solution& solution) {
  if (solution.finding.count == 0) return nullptr;
  const Rival& best = solution.finding.rivals.front();
  const Survey survey = question.problem().survey_of(best, best.noise, best.extended);
  FitSettings settings = question.problem().settings;
  settings.heading_cells = 72;
  settings.turn_cells = 3;
  const Scratch<ScanMemory> scan({.points = survey.count, .settings = settings});
  StartScores scores(settings);
  begin_scan(SoloTeam(), survey, settings, *scan);
  for (int anchor = 0; anchor < survey.count; ++anchor) {
    scan_anchor(SoloTeam(), survey, settings, *scan, anchor);
    scores.note(*scan);
  }
  return scores.describe();
}

}  // namespace sortie::fitting
