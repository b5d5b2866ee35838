#pragma once

// How the displacements of a piece's mines are correlated. On each axis, along the rows and across
// them, the covariance is σ² (I + a W + b R + T). W is shared by all rows, R joins only the mines
// of one row, and T is a prior for the trend that is wide enough to count as flat.

#include <array>
#include <cstdint>
#include <span>

#include "host/layout/model/tuning.hpp"
#include "kernels/geometry/algebra.hpp"

namespace sortie::layout {

/// The rows of a family share a heading and a step, but each starts anywhere. A sheet is a gently
/// warped lattice. A block is the paper's model, which has a covariance of its own.
enum class Kind : std::uint8_t { kFamily, kSheet, kBlock };

enum Axis : std::uint8_t { kAlong, kAcross };

/// Where the trend alone would put a mine: along and across the rows, in steps.
struct Site {
  int row;
  Vec at;
};

/// The a and b of the covariance.
struct Ratios {
  double shared, own;
};

const tuning::Levels& shared_levels(Kind kind);
const tuning::Levels& own_levels(Kind kind, Axis axis);

/// The trend's prior variances, in units of σ²: of where a row starts, and of a step.
inline constexpr double kStartVariance = 1e8;
inline constexpr double kStepVariance = 1e5;

/// The covariances between two sets of sites, without the placement error I.
class Covariances {
 public:
  /// `centre` is near the sites, which keeps T small enough for double precision.
  Covariances(Kind kind, std::span<const Site> first, std::span<const Site> second,
              const Vec& centre);

  [[nodiscard]] Eigen::MatrixXd with(Ratios ratios, Axis axis) const {
    return trend_ + ratios.shared * shared_ + ratios.own * own_.at(axis);
  }

 private:
  Eigen::MatrixXd trend_, shared_;
  std::array<Eigen::MatrixXd, 2> own_;
};

/// The Matérn 3/2 covariance, scaled so that a slope changes by about 1 in a step.
double warp_covariance(double steps_apart);

}  // namespace sortie::layout
