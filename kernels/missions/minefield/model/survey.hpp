#pragma once

// All that the fitter is told about a field.

#include <array>
#include <cassert>

#include "kernels/geometry/window.hpp"
#include "kernels/missions/minefield/model/pattern.hpp"

namespace sortie::minefield {

/// Standard deviations, in metres and radians.
struct Noise {
  double step, turn;  // Of each step of the layer.
  double placement;   // Of a mine about the layer, on each axis.
  // Beyond the paper's model.
  double start = 0, heading = 0;  // Of each row's start along it, and of its first heading.
  double gap = 0, slip = 0;  // From one row's start to the next, across and along. They add up.

  static constexpr int kPlainTerms = 3;
  static constexpr int kTerms = 7;

  SORTIE_INLINE double& operator[](int term) {
    assert(term >= 0 && term < kTerms);
    const std::array<double*, kTerms> terms{&step,    &turn, &placement, &start,
                                            &heading, &gap,  &slip};
    return *terms[term];
  }
  SORTIE_INLINE double operator[](int term) const { return Noise(*this)[term]; }

  [[nodiscard]] SORTIE_INLINE bool links_rows() const { return gap > 0 || slip > 0; }
};

/// What is known of the pattern before any point is seen.
struct Prior {
  /// The precision of an unknown parameter. It is too small to pull an estimate, and only keeps a
  /// parameter that the points say nothing about where it is.
  static constexpr double kRidge = 1e-6;
  static constexpr double kPinned = 1e30;
  // The log-odds that stand for a certain no and a certain yes.
  static constexpr double kNever = -1e3;
  static constexpr double kSure = 15;

  ParameterVector precision = ParameterVector::Constant(double{kRidge});
  ParameterVector value = ParameterVector::Zero();  // Of the parameters that are pinned.
  double log_odds_of_alternating = kNever;

  SORTIE_INLINE Prior() { pin(kShear, 0); }

  SORTIE_INLINE void pin(Parameter parameter, double known) {
    precision(parameter) = kPinned;
    value(parameter) = known;
  }
  [[nodiscard]] SORTIE_INLINE bool pins(int parameter) const {
    return precision(parameter) == kPinned;
  }
};

/// This floor on q keeps the likelihood finite where every mine in the window is detected.
inline constexpr double kLeastMissChance = 1e-12;

/// This floor on q keeps one empty slot from ruling a start out.
inline constexpr double kLeastRoughMissChance = 0.01;
/// The floor of λ, as a count of points in the window (docs/methods/minefield.md).
inline constexpr double kLeastClutterCount = 0.01;

struct Survey {
  Window window;
  Noise noise;
  double detection_probability;
  double clutter_density;
  const Vec* points;
  int count;
  Prior prior{};

  /// Whether a row's phase may be far from where its neighbours put it.
  [[nodiscard]] SORTIE_INLINE bool has_loose_rows() const {
    return noise.start > 0 || noise.slip > 0 || !prior.pins(kShear);
  }
  [[nodiscard]] SORTIE_INLINE bool may_alternate() const {
    return prior.log_odds_of_alternating > Prior::kNever;
  }

  /// ln p. It is finite even where p is 0, and then rules out any labelled point.
  [[nodiscard]] SORTIE_INLINE double log_detection() const {
    return math::log(max(detection_probability, 1e-300));
  }

  /// q well inside the window, with a floor that suits the search's rough scores.
  [[nodiscard]] SORTIE_INLINE double rough_miss_chance() const {
    return max(1 - detection_probability, kLeastRoughMissChance);
  }

  /// λ′: the density of clutter, but enough for `least_count` points in the window, so that one
  /// stray point cannot rule a pattern out.
  [[nodiscard]] SORTIE_INLINE double stray_density(double least_count = kLeastClutterCount) const {
    return max(clutter_density, least_count / window.area());
  }
};

}  // namespace sortie::minefield
