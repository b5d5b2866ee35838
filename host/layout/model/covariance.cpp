#include "host/layout/model/covariance.hpp"

#include <cmath>
#include <numbers>

namespace sortie::layout {
namespace {

/// The Matérn 5/2 covariance, whose curvature persists. It is scaled to a curvature of about 1.
double curve_covariance(double steps_apart) {
  const double s = std::sqrt(5.0) * steps_apart / tuning::kCurveReach;
  return std::pow(tuning::kCurveReach, 4) / 25 * (1 + s + s * s / 3) * std::exp(-s);
}

struct Terms {
  double trend, shared, own_along, own_across;
};

Terms family_terms(const Vec& p, const Vec& q, bool same_row) {
  const double apart = (p - q).norm();
  Terms terms{kStepVariance * p.x() * q.x(), curve_covariance(apart), 0, 0};
  if (same_row) {
    terms.trend += kStartVariance;
    terms.own_along = -apart / 2;  // A random walk, whose level the row's start absorbs.
    terms.own_across = warp_covariance(apart);
  }
  return terms;
}

Terms sheet_terms(const Vec& p, const Vec& q, bool same_row) {
  const double apart = (p - q).norm();
  const double own = same_row ? std::exp(-apart / tuning::kWarpReach) : 0;
  return {kStartVariance + kStepVariance * p.dot(q), warp_covariance(apart), own, own};
}

}  // namespace

double warp_covariance(double steps_apart) {
  const double s = std::numbers::sqrt3 * steps_apart / tuning::kWarpReach;
  return std::pow(tuning::kWarpReach, 3) / (12 * std::numbers::sqrt3) * (1 + s) * std::exp(-s);
}

const tuning::Levels& shared_levels(Kind kind) {
  return kind == Kind::kFamily ? tuning::kFamilyCurves : tuning::kSheetWarps;
}

const tuning::Levels& own_levels(Kind kind, Axis axis) {
  if (kind != Kind::kFamily) return tuning::kSheetRowOffsets;
  return axis == kAlong ? tuning::kRowStepErrors : tuning::kRowTurns;
}

Covariances::Covariances(Kind kind, std::span<const Site> first, std::span<const Site> second,
                         const Vec& centre)
    : trend_(first.size(), second.size()),
      shared_(first.size(), second.size()),
      own_{Eigen::MatrixXd(first.size(), second.size()),
           Eigen::MatrixXd(first.size(), second.size())} {
  const auto terms_of = kind == Kind::kFamily ? family_terms : sheet_terms;
  const auto store = [&](Eigen::Index i, Eigen::Index j, const Terms& terms) {
    trend_(i, j) = terms.trend;
    shared_(i, j) = terms.shared;
    own_[kAlong](i, j) = terms.own_along;
    own_[kAcross](i, j) = terms.own_across;
  };
  const bool is_symmetric = first.data() == second.data();
  for (Eigen::Index j = 0; j < trend_.cols(); ++j) {
    for (Eigen::Index i = is_symmetric ? j : 0; i < trend_.rows(); ++i) {
      const Terms terms =
          terms_of(first[i].at - centre, second[j].at - centre, first[i].row == second[j].row);
      store(i, j, terms);
      if (is_symmetric) store(j, i, terms);
    }
  }
}

}  // namespace sortie::layout
