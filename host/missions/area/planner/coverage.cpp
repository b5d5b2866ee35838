#include "host/missions/area/planner/coverage.hpp"

#include <algorithm>
#include <ranges>

#include "host/missions/area/planner/tuning.hpp"

namespace sortie::area {
namespace {

constexpr int kNoPass = -1;
constexpr float kPdsPerCell = 8;

double blurred_pd(const LateralRangeCurve& curve, double range, double sd) {
  constexpr int kParts = 200;
  constexpr double kPart = 8.0 / kParts;
  double pd = 0;
  for (int part = -kParts / 2; part < kParts / 2; ++part)
    pd += (math::normal_tail(part * kPart) - math::normal_tail((part + 1) * kPart)) *
          curve.pd_at(std::abs(range + (part + 0.5) * kPart * sd));
  return pd;
}

}  // namespace

Coverage::Coverage(const Problem& problem, const Window& box)
    : cells_(Cells::covering(box, (box.high - box.low).maxCoeff() /
                                      (tuning::kCell * problem.setting.curve.half_width()))),
      side_(cells_.sides(0, 0)),
      worths_(cells_.count()),
      missed_(cells_.count(), 1),
      latest_(cells_.count(), kNoPass) {
  constexpr double kSure = 0.9;
  const LateralRangeCurve& curve = problem.setting.curve;
  const double error = problem.setting.fleet.navigation_error;
  const double blur = tuning::kBlur * curve.half_width();
  const double sd = std::sqrt(blur * blur + error * error);
  half_width_ = static_cast<float>(curve.half_width() / side_);
  reach_ = static_cast<float>(
      std::min(curve.reach() + 2.5 * sd, tuning::kFarthestPull * curve.half_width()) / side_);
  sweeps_add_up_ = curve.pd_at(curve.reach()) > kSure && error < blur;
  for (int index = 0; index < reach_ * kPdsPerCell + 2; ++index)
    pds_.push_back(static_cast<float>(blurred_pd(curve, index * side_ / kPdsPerCell, sd)));
  for (int row = 0; row < cells_.height; ++row) {
    for (int column = 0; column < cells_.width; ++column)
      worths_[row * cells_.width + column] =
          static_cast<float>(problem.worth_at(cells_.place_of(column + 0.5, row + 0.5)) * side_);
  }
}

double Coverage::cells_per_segment() const {
  return math::square(2 * reach_ + tuning::kLink * half_width_);
}

std::pair<float, float> Coverage::pd_at(float range) const {
  const auto index = static_cast<int>(range * kPdsPerCell);
  const float rise = pds_[index + 1] - pds_[index];
  return {pds_[index] + (range * kPdsPerCell - static_cast<float>(index)) * rise,
          rise * kPdsPerCell};
}

/// Two approaches are one pass, unless the line draws away by about a half-width between them.
void Coverage::add(const Pass& pass) {
  int& latest = latest_[pass.cell];
  if (latest != kNoPass) {
    Pass& last = passes_[latest];
    if (last.line == pass.line &&
        pass.flown - last.flown < last.range + pass.range + 2 * half_width_) {
      if (pass.range < last.range) last = pass;
      return;
    }
  }
  latest = static_cast<int>(passes_.size());
  passes_.push_back(pass);
}

void Coverage::find_passes(const Polyline& points, int line) {
  using Point = Eigen::Vector2f;
  const auto in_cells = [&](const Vec& place) -> Point {
    return ((place - cells_.corner) / side_ - Vec(0.5, 0.5)).cast<float>();
  };
  const int segments = static_cast<int>(points.size()) - 1;
  Point before = Point::Zero();  // The heading of the segment before.
  float flown = 0;
  for (int segment = 0; segment < segments; ++segment) {
    const Point from = in_cells(points[segment]);
    const Point to = in_cells(points[segment + 1]);
    const float length = std::max((to - from).norm(), 1e-6F);
    const Point heading = (to - from) / length;
    const Eigen::Vector2i low =
        (from.cwiseMin(to).array() - reach_ + 1).max(0).min(1e6F).cast<int>();
    const Eigen::Vector2i end = (from.cwiseMax(to).array() + reach_ + 1)
                                    .max(0)
                                    .min(Eigen::Array2f(cells_.width, cells_.height))
                                    .cast<int>();
    for (int row = low.y(); row < end.y(); ++row) {
      for (int column = low.x(); column < end.x(); ++column) {
        const Point offset = Point(column, row) - from;
        const float along = offset.dot(heading);
        if ((along > length && segment + 1 < segments) || (along < 0 && offset.dot(before) < 0))
          continue;
        const float foot = std::clamp(along, 0.0F, length);
        const Point towards = offset - foot * heading;
        const int cell = row * cells_.width + column;
        if (towards.squaredNorm() < reach_ * reach_ && worths_[cell] > 0)
          add({.cell = cell,
               .line = line,
               .segment = segment,
               .share = foot / length,
               .flown = flown + foot,
               .range = towards.norm(),
               .towards = towards});
      }
    }
    before = heading;
    flown += length;
  }
}

std::vector<Polyline> Coverage::gradient(const std::vector<Polyline>& lines) {
  constexpr float kLeastMiss = 1e-3F;
  constexpr float kSoftness = 0.2F;  // Over this much of a cell, it changes from unswept to swept.
  std::vector<Polyline> gradient;
  for (const Polyline& points : lines) {
    find_passes(points, static_cast<int>(gradient.size()));
    gradient.emplace_back(points.size(), Vec(0, 0));
  }
  for (const Pass& pass : passes_) {
    const float pd = pd_at(pass.range).first;
    missed_[pass.cell] = sweeps_add_up_ ? missed_[pass.cell] - pd
                                        : missed_[pass.cell] * std::max(1 - pd, kLeastMiss);
  }
  for (const Pass& pass : passes_) {
    const auto [pd, slope] = pd_at(pass.range);
    const float missed_by_others =
        sweeps_add_up_ ? std::clamp(0.5F + missed_[pass.cell] / kSoftness, 0.0F, 1.0F)
                       : missed_[pass.cell] / std::max(1 - pd, kLeastMiss);
    const Vec pull = (-worths_[pass.cell] * missed_by_others * slope / std::max(pass.range, 1e-3F) *
                      pass.towards)
                         .cast<double>();
    gradient[pass.line][pass.segment] += (1 - pass.share) * pull;
    gradient[pass.line][pass.segment + 1] += pass.share * pull;
  }
  for (const Pass& pass : passes_)
    std::tie(missed_[pass.cell], latest_[pass.cell]) = std::pair(1.0F, kNoPass);
  passes_.clear();
  return gradient;
}

}  // namespace sortie::area
