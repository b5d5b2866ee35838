#include "host/layout/map/mine_map.hpp"

#include <algorithm>
#include <cmath>

#include "host/layout/map/forecast.hpp"

namespace sortie::layout {
namespace {

constexpr double kLeastWeight = 0.01;        // Of an explanation that is mapped.
constexpr double kLeastCount = 1e-4;         // Of a part of the density.
constexpr double kLeastProbability = 0.05;   // Of a listed place,
constexpr double kLeastShareInArea = 0.025;  // and of its distribution.

double floor_of(const Survey& survey, const Explanation& explanation) {
  // The hull of one row has hardly any area, so the ground is taken to be at least this wide.
  constexpr double kLeastWidth = 8;
  const Window& box = survey.searched.box();
  const double area =
      std::max(survey.searched.area(), kLeastWidth * survey.scale * (box.high - box.low).norm());
  const int strays = survey.count() - explanation.finds_on_rows();
  return tuning::kFloor * (strays + tuning::kFloorShare * survey.count()) / area;
}

/// The standard deviation of a slot's mine, if the pattern has changed before it.
double spread_of(const Piece& piece, const OpenSlot& slot) {
  return piece.trend.step.norm() * (tuning::kChangedSpread + tuning::kChangedFan * slot.beyond);
}

double ellipse_area(const Gaussian& mine) {
  return chi_square_holding(kEllipseShare) / (2 * mine.peak_density());
}

/// An ellipse that is several steps wide in every direction does not say where to look.
bool is_a_place(const Piece& piece, const OpenSlot& slot) {
  const Matrix<2>& covariance = slot.mine.covariance;
  return determinant(covariance) / covariance.trace() < piece.trend.step.squaredNorm();
}

/// The ellipse holds the slot's own mine, or else perhaps another, which matters if it is large.
double probability_of(const Survey& survey, const Piece& piece, const OpenSlot& slot,
                      double floor) {
  const double step = piece.trend.step.norm();
  const double row_width = piece.kind == Kind::kFamily
                               ? std::sqrt(2 * math::kPi) * spread_of(piece, slot)
                               : piece.shape.pattern.row_spacing;
  const double density =
      (floor + slot.changed / (step * row_width)) * survey.miss_chance_at(slot.mine.mean);
  const double held = piece.kind == Kind::kSheet ? tuning::kHeldBySheets : tuning::kHeld;
  // A long ellipse also covers the slots before and after its own.
  const Vec along = piece.trend.step / math::square(step);
  const double slots = std::max(
      2 * std::sqrt(chi_square_holding(kEllipseShare) * along.dot(slot.mine.covariance * along)),
      1.0);
  const double of_row = held * slot.reached * (1 - std::pow(1 - slot.filled, slots));
  return 1 - (1 - of_row) * std::exp(-density * ellipse_area(slot.mine));
}

}  // namespace

MineMap::MineMap(const Survey& survey, const Layout& layout, const Region& area)
    : survey_(survey), area_(area) {
  double total = 0;
  for (const Explanation& each : layout.explanations)
    total += each.weight < kLeastWeight ? 0 : each.weight;
  const auto add = [&](std::vector<Expected>& parts, const Gaussian& mine, double count) {
    if (count * area_.box().mass(mine) > kLeastCount) parts.push_back({mine, count});
  };
  for (const Explanation& explanation : layout.explanations) {
    if (explanation.weight < kLeastWeight) continue;
    const double weight = explanation.weight / total;
    const double floor = floor_of(survey, explanation);
    floor_ += weight * floor;
    for (int index = 0; index < std::ssize(explanation.pieces); ++index) {
      const Piece& piece = explanation.pieces[index];
      for (const OpenSlot& slot : forecast(survey, piece, area_.box())) {
        add(in_slots_, slot.mine, weight * slot.chance());
        add(changed_,
            {slot.mine.mean,
             slot.mine.covariance + math::square(spread_of(piece, slot)) * Matrix<2>::Identity()},
            weight * slot.changed);
        if (&explanation == &layout.best() && slot.chance() >= kLeastProbability &&
            is_a_place(piece, slot) && area_.share_of(slot.mine) >= kLeastShareInArea)
          places_.push_back({.piece = index,
                             .slot = slot.slot,
                             .mine = slot.mine,
                             .probability = probability_of(survey, piece, slot, floor)});
      }
    }
  }
  std::ranges::sort(places_, std::greater(), [&](const Place& place) {
    return place.probability /
           (ellipse_area(place.mine) + tuning::kVisitArea * math::square(survey.scale));
  });
}

}  // namespace sortie::layout
