#include "host/missions/minefield/describe.hpp"

#include <algorithm>

#include "host/base/rounding.hpp"

namespace sortie::minefield {

Json describe(const Vec& point) { return {point.x(), point.y()}; }
Json describe(Label label) { return label.is_mine() ? Json{label.row, label.column} : Json(); }

Json describe(const Pattern& pattern) {
  return {{"spacing", pattern.spacing},
          {"row_spacing", pattern.row_spacing},
          {"shift", pattern.shift},
          {"heading_deg", pattern.heading / math::kDegree},
          {"origin", describe(pattern.origin)},
          {"turn_deg", pattern.turn / math::kDegree},
          {"shear", pattern.shear},
          {"alternating", pattern.far_end > 0},
          {"rows", pattern.rows},
          {"columns", pattern.columns}};
}

Json describe(Label slot, const Gaussian& mine) {
  const Matrix<2>& covariance = mine.covariance;
  return {
      {"slot", describe(slot)},
      {"mean", describe(mine.mean)},
      {"covariance",
       {to_digits(covariance(0, 0)), to_digits(covariance(0, 1)), to_digits(covariance(1, 1))}}};
}

StartScores::StartScores(const FitSettings& settings)
    : settings_(settings),
      best_(static_cast<std::size_t>(settings.heading_cells) * settings.turn_cells, kNoFit) {}

void StartScores::note(const ScanMemory& scan) {
  for (int cell = 0; cell < ScanMemory::cells(settings_); ++cell) {
    const int heading = cell / settings_.turn_cells / settings_.anchor_columns();
    double& best = best_[heading * settings_.turn_cells + cell % settings_.turn_cells];
    const ScanMemory::Claims& claims = scan.claims[cell];
    if (claims.count > 0)
      best = std::max<double>(best, scan.finalists.get(kScore, claims.finalist));
  }
}

Json StartScores::describe() const {
  Json json;
  for (int heading = 0; heading < settings_.heading_cells; ++heading)
    json["heading_deg"].push_back(to_digits(scan::heading_of(settings_, heading) / math::kDegree));
  for (int turn = 0; turn < settings_.turn_cells; ++turn) {
    json["turn_deg"].push_back(
        to_digits(settings_.max_turn * (2 * turn + 1 - settings_.turn_cells) /
                  settings_.turn_cells / math::kDegree));
    Json& row = json["score"].emplace_back();
    for (int heading = 0; heading < settings_.heading_cells; ++heading) {
      const double score = best_[heading * settings_.turn_cells + turn];
      row.push_back(score > kNoFit ? Json(to_digits(score, 4)) : Json());
    }
  }
  return json;
}

}  // namespace sortie::minefield
