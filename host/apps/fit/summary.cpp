#include "host/apps/fit/summary.hpp"

#include <algorithm>
#include <cmath>

#include "host/apps/fit/keys.hpp"
#include "host/base/rounding.hpp"
#include "host/io/geo/mgrs.hpp"
#include "host/io/geo/notation.hpp"
#include "host/layout/search/clusters.hpp"
#include "host/missions/minefield/describe.hpp"

namespace sortie::fitting {
namespace {

using layout::Piece;

Json figure(double value, int digits) {
  return std::isnan(value) ? Json() : Json(to_digits(value, digits));
}

const char* model_of(const Piece& piece) {
  if (piece.kind == layout::Kind::kBlock) return piece.shape.extended ? "extended" : "paper";
  return piece.kind == layout::Kind::kFamily ? "family" : "sheet";
}

Json describe_pattern(const layout::Shape& shape, const Frame& frame) {
  const minefield::Pattern& pattern = shape.pattern;
  Json json = describe(pattern);
  if (std::isnan(pattern.row_spacing)) json["row_spacing"] = nullptr;
  json["heading_deg"] = std::fmod(pattern.heading / math::kDegree + 720, 360);
  json["bearing_deg"] = bearing_of(pattern.heading);
  json["origin"] = minefield::describe(frame.to_user(pattern.origin));
  json["direction_is_known"] = shape.direction_is_known;
  return json;
}

Json describe_errors(const minefield::ParameterVector& errors) {
  using namespace minefield;
  const auto error = [&](Parameter k, double unit = 1) { return figure(errors(k) / unit, 3); };
  return {{"spacing", error(kSpacing)},
          {"row_spacing", error(kRowSpacing)},
          {"shift", error(kShift)},
          {"heading_deg", error(kHeading, math::kDegree)},
          {"origin", {error(kOriginX), error(kOriginY)}},
          {"turn_deg", error(kTurn, math::kDegree)},
          {"shear", error(kShear)}};
}

Json describe_noise(const minefield::Noise& noise) {
  Json json;
  for (int term = 0; term < minefield::Noise::kTerms; ++term)
    json[kNoiseNames.at(term).name] = figure(noise[term] / kNoiseNames.at(term).unit, 4);
  return json;
}

Json describe_piece(const Piece& piece, double position_error, const Frame& frame) {
  minefield::Noise noise = piece.shape.noise;
  noise.placement =
      std::sqrt(std::max(math::square(noise.placement) - math::square(position_error), 0.0));
  return {{"model", model_of(piece)},
          {"finds", piece.count()},
          {"gaps", piece.gaps},
          {"score", to_digits(piece.score)},
          {"pattern", describe_pattern(piece.shape, frame)},
          {"noise", describe_noise(noise)},
          {"standard_errors",
           {{"pattern", describe_errors(piece.shape.pattern_errors)},
            {"noise", describe_noise(piece.shape.noise_errors)}}}};
}

Json describe_survey(const layout::Survey& survey, const layout::Explanation& best) {
  const auto known_or = [](double known, double estimate) {
    return to_digits(known == minefield::kUnknown ? estimate : known);
  };
  const Piece& main = best.pieces.front();
  const double area = survey.searched.area();
  return {{"detection_probability", known_or(survey.known.detection_probability,
                                             1.0 * main.count() / (main.count() + main.gaps))},
          {"clutter_density",
           known_or(survey.known.clutter_density, (survey.count() - best.finds_on_rows()) / area)},
          {"area", to_digits(area)}};
}

/// The keys whose values, as the user gave them, are those of no piece.
Json describe_disagreements(const layout::Survey& survey, const layout::Explanation& best) {
  Json keys = Json::array();
  for (const auto& [parameter, key] : {std::pair{minefield::kSpacing, "pattern.spacing"},
                                       {minefield::kRowSpacing, "pattern.row_spacing"},
                                       {minefield::kHeading, "pattern.heading_deg"}}) {
    const minefield::Parameter given = parameter;
    if (std::ranges::all_of(best.pieces, [&](const Piece& piece) {
          return std::ranges::count(disagreements(piece.shape, survey.known.prior), given) > 0;
        }))
      keys.push_back(key);
  }
  return keys;
}

}  // namespace

Json describe_layout(const layout::Survey& survey, const layout::Layout& layout,
                     const Frame& frame) {
  constexpr std::array kVerdicts{"none", "too-coarse", "ambiguous", "pattern"};
  Json json{{"verdict", kVerdicts.at(static_cast<std::size_t>(layout.verdict))},
            {"score", to_digits(layout.score)},
            {"finds", survey.count()},
            {"finds_on_no_row", survey.count()},
            {"typical_distance", to_digits(survey.scale, 3)},
            {"findings", nullptr},
            {"self_check", nullptr},
            {"pattern", nullptr},
            {"noise", nullptr},
            {"survey", nullptr},
            {"standard_errors", nullptr},
            {"clusters", nullptr},
            {"disagreements", Json::array()},
            {"pieces", Json::array()},
            {"rivals", Json::array()}};
  if (!layout.has_rows()) return json;

  const layout::Explanation& best = layout.best();
  json["finds_on_no_row"] = survey.count() - best.finds_on_rows();
  for (const Piece& piece : best.pieces)
    json["pieces"].push_back(describe_piece(piece, survey.known.position_error, frame));
  for (const char* key : {"pattern", "noise", "standard_errors"})
    json[key] = json["pieces"][0][key];
  json["survey"] = describe_survey(survey, best);
  json["disagreements"] = describe_disagreements(survey, best);
  if (const std::optional<layout::Clusters> clusters = clusters_in(survey, best);
      clusters && layout.verdict == layout::Verdict::kPattern)
    json["clusters"] = {{"strips", clusters->strips},
                        {"mines_each", to_digits(clusters->mines_each, 2)},
                        {"spacing", to_digits(clusters->spacing, 3)}};
  for (const layout::Explanation& rival : layout.explanations) {
    json["rivals"].push_back({{"score", to_digits(rival.score)},
                              {"weight", to_digits(rival.weight, 3)},
                              {"on_pattern", rival.finds_on_rows()},
                              {"pieces", rival.pieces.size()},
                              {"model", model_of(rival.pieces.front())},
                              {"pattern", describe_pattern(rival.pieces.front().shape, frame)}});
  }
  return json;
}

Json describe_site(const Frame& frame) {
  const Crs& crs = frame.crs();
  Json site{{"in_degrees", crs.in_degrees()},
            {"longitude", nullptr},
            {"latitude", nullptr},
            {"mgrs", nullptr}};
  if (!crs.on_earth()) return site;
  const Vec degrees = crs.to_wgs84(frame.to_user(Vec::Zero()));
  site.update({{"longitude", to_digits(std::remainder(degrees.x(), 360), 9)},
               {"latitude", to_digits(degrees.y(), 9)},
               {"mgrs", mgrs_of(degrees)}});
  return site;
}

Json describe_points(const Reports& reports, const Detections& detections,
                     const layout::Layout& layout) {
  std::vector<Json> labels(detections.points.size(),
                           Json{{"row", nullptr}, {"column", nullptr}, {"piece", nullptr}});
  for (std::size_t piece = 0; layout.has_rows() && piece < layout.best().pieces.size(); ++piece) {
    for (const auto& [slot, find] : layout.best().pieces[piece].members)
      labels[find] = {{"row", slot.row}, {"column", slot.column}, {"piece", piece}};
  }
  Json points = Json::array();
  for (std::size_t index = 0; index < reports.positions.size(); ++index)
    points
        .emplace_back(Json{{"id", reports.ids[index].empty() ? Json() : Json(reports.ids[index])},
                           {"position", minefield::describe(reports.positions[index])}})
        .update(labels[detections.of_reports[index]]);
  return points;
}

Json describe_place(const layout::Place& place, const Frame& frame, const char* ground) {
  const auto entry = [&](int i, int j) { return to_digits(place.mine.covariance(i, j), 6); };
  return {{"row", place.slot.row},
          {"column", place.slot.column},
          {"piece", place.piece},
          {"mean", minefield::describe(frame.to_user(place.mine.mean))},
          {"covariance", {{entry(0, 0), entry(0, 1)}, {entry(0, 1), entry(1, 1)}}},
          {"probability", to_digits(place.probability, 3)},
          {"ground", ground}};
}

}  // namespace sortie::fitting
