#include "host/missions/area/routes/line.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "host/base/error.hpp"

namespace sortie::area {

Vec heading_vector(double degrees) {
  const double quarters = std::round(degrees / 90);
  Vec way = unit((degrees - 90 * quarters) * math::kPi / 180).reverse();
  for (auto turns = static_cast<int>(quarters) & 3; turns > 0; --turns) way = -left(way);
  return way;
}

Line Line::through(const Polyline& points) {
  Line line{.start = points.front()};
  for (const Vec& point : points) line.go_to(point);
  return line;
}

void Line::go_to(const Vec& place) {
  if (const double length = (place - end()).norm(); length > 0)
    steps.emplace_back(place, length, false);
}

void Line::join_to(const Vec& place, double extra_cost) {
  if (const double length = (place - end()).norm(); length > 0)
    steps.emplace_back(place, length + extra_cost, true);
}

Polyline Line::points() const {
  Polyline all{start};
  all.append_range(steps | std::views::transform(&Step::to));
  return all;
}

double Line::cost() const {
  return std::ranges::fold_left(steps | std::views::transform(&Step::cost), 0.0, std::plus());
}

Line Line::reversed() const {
  Line back{.start = end()};
  for (std::size_t index = steps.size(); index-- > 0;)
    back.steps.emplace_back(point(index), steps[index].cost, steps[index].is_join);
  return back;
}

Line Line::part(double from, double to) const {
  constexpr double kRounding = 1e-12;
  Line kept{.start = end()};
  double flown = 0;
  for (std::size_t index = 0; index < steps.size() && flown < to * (1 - kRounding); ++index) {
    const Step& step = steps[index];
    const double first = std::max(from - flown, 0.0);
    const double last = std::min(to - flown, step.cost);
    flown += step.cost;
    if (last - first <= kRounding * step.cost) continue;
    const auto at = [&](double cost) -> Vec {
      return cost == step.cost ? step.to
                               : point(index) + cost / step.cost * (step.to - point(index));
    };
    if (kept.steps.empty()) kept.start = at(first);
    if (at(last) != kept.end()) kept.steps.emplace_back(at(last), last - first, step.is_join);
  }
  return kept;
}

Line Line::repeated(int runs, double budget) const {
  const double needed = std::min<double>(runs, std::ceil(budget / cost()));
  if (needed * static_cast<double>(steps.size()) > kMostSteps)
    throw InputError(
        "policy.repeats gives a route of more than {} pieces; give fewer runs, or a simpler line",
        kMostSteps);
  const Line back = reversed();
  Line all = *this;
  for (int run = 1; run < needed; ++run) all.steps.append_range(run % 2 == 1 ? back.steps : steps);
  return all;
}

Line Line::followed_by(const Line& other) && {
  steps.append_range(other.steps);
  return std::move(*this);
}

}  // namespace sortie::area
