#include "host/layout/map/occupancy.hpp"

#include <algorithm>
#include <cmath>

namespace sortie::layout {
namespace {

/// The two finds that end a row say nothing of how many of its slots are filled.
int inner_finds(const Piece& piece) {
  int finds = 0;
  for (const std::span<const Member> row : rows_of(piece.members))
    finds += std::max(static_cast<int>(row.size()) - 2, 0);
  return finds;
}

double chance_of_full(const Survey& survey, const Piece& piece) {
  if (count_gaps(survey, piece.members, survey.cleared) > 0) return 0;
  const double p = survey.known.detection_probability;
  double if_full = log_chance_of(piece.count(), piece.gaps, tuning::kDetection);
  if (p != minefield::kUnknown)
    if_full = std::log(std::pow(1 - p, piece.gaps)) + piece.count() * std::log(p);
  const double if_not = log_chance_of(piece.count(), piece.gaps, tuning::kFoundShare);
  const double prior = piece.kind == Kind::kSheet ? tuning::kFullSheet : tuning::kFullRows;
  return prior / (prior + (1 - prior) * std::exp(if_not - if_full));
}

}  // namespace

Occupancy::Occupancy(const Survey& survey, const Piece& piece)
    : detection_(survey.detection()),
      found_(tuning::kFoundShare.mean(inner_finds(piece), piece.gaps)),
      full_(chance_of_full(survey, piece)) {}

double Occupancy::unfound(double found, double searched) const {
  const double laid = std::min(found / detection_, tuning::kHighestShare);
  const double missed = laid * (1 - detection_ * searched) / (1 - laid * detection_ * searched);
  const double full = full_ * std::min(found / found_, 1.0);
  return full + (1 - full) * missed;
}

std::vector<Fate> fates_of(std::span<const Onward> way, double life, double found, double ending) {
  // The weights of its stopping just before each step, and of its getting past them all.
  std::vector<double> stops;
  double goes_on = 1;
  double total = 0;
  for (const auto& [empty, searched] : way) {
    const double hazard = 1 / (life + 1 + static_cast<double>(stops.size()));
    total += stops.emplace_back(goes_on * hazard * std::lerp(1, ending, searched));
    goes_on *= (1 - hazard) * std::pow(1 - found, empty);
  }
  total += goes_on;

  std::vector<Fate> fates;
  Fate fate{.reached = 1, .changed = 0};
  for (std::size_t step = 0; step < way.size(); ++step) {
    fate.reached = std::max(fate.reached - stops[step] / total, 0.0);
    fate.changed += stops[step] / total * (1 - way[step].searched);
    fates.push_back(fate);
  }
  return fates;
}

}  // namespace sortie::layout
