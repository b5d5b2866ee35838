#pragma once

#include <optional>
#include <vector>

#include "host/io/geo/layer.hpp"

namespace sortie::area {

/// The unit vector of a heading in degrees clockwise from north. It is exact along the axes.
Vec heading_vector(double degrees);

/// One vehicle's route.
struct Line {
  static constexpr std::size_t kMostSteps = 2'000'000;

  struct Step {
    Vec to;
    double cost;   // The distance flown, which for a U-turn is more than the step's length.
    bool is_join;  // A transit or a cross leg, on which a sideways sensor is blind.
  };

  Vec start = Vec::Zero();
  std::vector<Step> steps{};

  static Line through(const Polyline& points);

  /// Both do nothing if the line is there already.
  void go_to(const Vec& place);
  void join_to(const Vec& place, double extra_cost = 0);

  /// The first is 0, and each step leads to the next.
  [[nodiscard]] const Vec& point(std::size_t index) const {
    return index == 0 ? start : steps[index - 1].to;
  }
  [[nodiscard]] const Vec& end() const { return point(steps.size()); }
  [[nodiscard]] Polyline points() const;
  [[nodiscard]] double cost() const;

  [[nodiscard]] Line reversed() const;
  /// The part between two distances flown.
  [[nodiscard]] Line part(double from, double to) const;
  /// Each run retraces the last backwards. Runs that would begin past `budget` are left out.
  [[nodiscard]] Line repeated(int runs, double budget) const;
  /// The other must start where this one ends.
  [[nodiscard]] Line followed_by(const Line& other) &&;
};

using Lines = std::vector<Line>;

}  // namespace sortie::area
