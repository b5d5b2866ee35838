#pragma once

// The density of the undetected mines (eq. 20 of Zhang et al.), at a point and over a grid.

#include <cstdint>

#include "kernels/core/team.hpp"
#include "kernels/missions/minefield/prediction/forecast.hpp"

namespace sortie::minefield {

/// A slot adds nothing beyond this χ², where its density is 1e-11 of its peak.
inline constexpr double kFarthestChiSquare = 50;

/// The share of the mines at a place that the survey leaves.
SORTIE_INLINE double share_left(const Survey& survey, const Vec& place) {
  return survey.window.contains(place) ? 1 - survey.detection_probability : 1;
}

/// In mines for each square metre.
SORTIE_OUTLINED double density_at(const Survey& survey, const Forecast& forecast,
                                  const Vec& place) {
  double density = 0;
  for (int index = 0; index < forecast.size(); ++index) {
    const Prediction& slot = forecast.slots[index];
    const Vec offset = place - slot.mine.mean;
    if (!(offset.squaredNorm() < kFarthestChiSquare * slot.mine.covariance.trace())) continue;
    const double chi_square = slot.mine.chi_square(place);
    if (chi_square >= 0 && chi_square < kFarthestChiSquare)
      density += slot.weight() * slot.mine.peak_density() * math::exp(-chi_square / 2);
  }
  return density * share_left(survey, place);
}

/// The density at the centres of square cells. The grid may be turned against the axes.
struct DensityGrid {
  Vec first_centre;
  Vec along;  // The unit vector of its rows.
  double cell;
  int width, height;
  std::int32_t* words;  // A float for each cell, and kMostLanes more.

  [[nodiscard]] SORTIE_INLINE int cells() const { return width * height; }

  [[nodiscard]] SORTIE_INLINE Vec centre(int index) const {
    const int y = index / width;
    return first_centre + cell * from_frame(along, Vec(index - y * width, y));
  }

  [[nodiscard]] SORTIE_INLINE double density(const Survey& survey, int index) const {
    return float_from_bits(words[index]) * share_left(survey, centre(index));
  }

  template <LaneTeam Team>
  SORTIE_INLINE void clear(const Team& team) const {
    team.for_each_index(cells() + kMostLanes, [&](int index) SORTIE_LAMBDA { words[index] = 0; });
  }
};

/// Adds `weight` times a Gaussian's density.
template <LaneTeam Team>
SORTIE_INLINE void paint(const Team& team, const DensityGrid& grid, const Gaussian& mine,
                         double weight) {
  using Float = Team::Float;
  Matrix<2> to_cells;
  to_cells.row(0) = grid.along.transpose() / grid.cell;
  to_cells.row(1) = left(grid.along).transpose() / grid.cell;
  const Vec centre = to_cells * (mine.mean - grid.first_centre);
  const Matrix<2> half_turned = to_cells * mine.covariance;
  const Matrix<2> covariance = half_turned * to_cells.transpose();
  const auto edge = [&](int axis, double side, int size) SORTIE_LAMBDA {
    const double place =
        centre(axis) + side * ::sqrt(kFarthestChiSquare * covariance(axis, axis)) + 1;
    return static_cast<int>(min(max(0.0, place), static_cast<double>(size)));
  };
  const Box box{.left = edge(0, -1, grid.width),
                .bottom = edge(1, -1, grid.height),
                .right = edge(0, 1, grid.width),
                .top = edge(1, 1, grid.height)};
  if (box.area() <= 0 || !(determinant(covariance) > 0)) return;

  // χ² is a sum of two squares, of y and of x given y, here in the units of the fixed exponential.
  constexpr double kUnits = math::kOne / (2 * math::kLn2);
  constexpr auto kFarthest = static_cast<float>(kFarthestChiSquare * kUnits);
  const auto per_y = static_cast<float>(kUnits / covariance(1, 1));
  const auto per_x = static_cast<float>(kUnits * covariance(1, 1) / determinant(covariance));
  const auto slope = static_cast<float>(covariance(0, 1) / covariance(1, 1));
  const auto peak = static_cast<float>(weight * mine.peak_density());
  const Eigen::Vector2f middle = centre.cast<float>();
  team.for_each_strip(box, [&](const Strip<Team>& strip) SORTIE_LAMBDA {
    const Float x = to_float(strip.column) - middle.x();
    strip.for_each_row([&](int row) SORTIE_LAMBDA {
      const float y = to_float(strip.y + row) - middle.y();
      const Float off_line = x - slope * y;
      const Float distance = off_line * off_line * per_x + y * y * per_y;
      const auto near = strip.live && distance < kFarthest;
      if (!any_lane(near)) return;
      const Float density = peak * math::fixed_exp2_negative<math::Accuracy::kFiveDigits>(
                                       truncate(only_if(near, distance)));
      std::int32_t* words = grid.words + (strip.y + row) * grid.width + strip.x;
      team.store(words, float_bits(float_from_bits(team.load(words)) + only_if(near, density)));
    });
  });
}

/// Adds `weight` times a forecast's slots from `first` up to `end`. They come one at a time, so
/// each cell's sum has a fixed order.
template <LaneTeam Team>
SORTIE_OUTLINED void paint(const Team& team, const DensityGrid& grid, const Forecast& forecast,
                           double weight, int first, int end) {
  constexpr double kFaintest = 1e-20;  // Fainter slots would only make subnormal floats.
  for (int index = first; index < end; ++index) {
    const Prediction& slot = forecast.slots[index];
    if (slot.is_open() && slot.presence > kFaintest)
      paint(team, grid, slot.mine, weight * slot.weight());
  }
}

}  // namespace sortie::minefield
