#include "host/missions/area/planner/free_line.hpp"

#include <algorithm>
#include <ranges>

#include "host/missions/area/planner/coverage.hpp"
#include "host/missions/area/planner/tuning.hpp"

namespace sortie::area {
namespace {

class FreeLine {
 public:
  FreeLine(const Problem& problem, const Line& line, int vehicle)
      : problem_(&problem),
        half_width_(problem.setting.curve.half_width()),
        is_tied_(!problem.starts.empty()),
        vehicle_(vehicle) {
    if (is_tied_) knots_.push_back({.place = problem.starts[vehicle]});
    for (const Vec& place : line.points()) knots_.push_back({.place = place});
    respace();
    std::vector worths(std::from_range, knots_ | std::views::transform([&](const Knot& knot) {
                                          return worth_per_metre(knot.place);
                                        }));
    std::erase(worths, 0.0);
    std::ranges::sort(worths);
    tension_ = worths.empty() ? 0 : worths[worths.size() / 10];
  }

  [[nodiscard]] Polyline points() const {
    return {std::from_range, knots_ | std::views::transform(&Knot::place)};
  }

  /// `pace` falls from 1 as the line settles.
  void climb(const Polyline& gradient, double pace) {
    if (tension_ == 0) return;
    const double overspent = problem_->over_ground(Line::through(points()), vehicle_).cost() /
                                 problem_->setting.fleet.budget -
                             1;
    tension_ *= 1 + std::clamp(tuning::kPriceGain * overspent, -0.02, 0.02);
    const double tension = tension_ * std::clamp(1 + tuning::kStiffness * overspent, 0.5, 2.0);
    const auto towards = [&](const Knot& knot, std::size_t other) -> Vec {
      return other < knots_.size() ? (knots_[other].place - knot.place).normalized() : Vec(0, 0);
    };
    for (std::size_t index = is_tied_ ? 1 : 0; index < knots_.size(); ++index) {
      Knot& knot = knots_[index];
      const Vec force =
          gradient[index] + tension * (towards(knot, index - 1) + towards(knot, index + 1));
      const Vec move = tuning::kMomentum * knot.move + pace * tuning::kStep * half_width_ /
                                                           (tension + worth_per_metre(knot.place)) *
                                                           force;
      knot.move = std::min(1.0, tuning::kMostStep * half_width_ / move.norm()) * move;
    }
    for (Knot& knot : knots_) {
      if (!problem_->is_barred(knot.place + knot.move) || problem_->is_barred(knot.place))
        knot.place += knot.move;
    }
    respace();
  }

 private:
  struct Knot {
    Vec place;
    Vec move = Vec::Zero();  // Its latest.
  };

  [[nodiscard]] double worth_per_metre(const Vec& place) const {
    return problem_->worth_at(place) * problem_->setting.curve.sweep_width();
  }

  /// Drops knots that crowd, and divides long segments, unless they lead to the search from afar.
  void respace() {
    const double link = tuning::kLink * half_width_;
    const Window near = problem_->box.padded(link);
    std::vector<Knot> spaced{knots_.front()};
    for (const Knot& knot : knots_ | std::views::drop(1)) {
      const Knot last = spaced.back();
      const double links = (knot.place - last.place).norm() / link;
      if (links < 0.5 && &knot != &knots_.back()) continue;
      if (links < 0.5 && spaced.size() > 1) spaced.pop_back();
      const auto parts = static_cast<int>(std::min(links + 0.5, tuning::kMostCells));
      for (int part = 1; part < parts; ++part) {
        if (const Vec place = last.place + (knot.place - last.place) * part / parts;
            near.contains(place))
          spaced.emplace_back(place, (last.move + knot.move) / 2);
      }
      spaced.push_back(knot);
    }
    knots_ = std::move(spaced);
  }

  const Problem* problem_;
  double half_width_;
  bool is_tied_;  // To the vehicle's start.
  int vehicle_;
  std::vector<Knot> knots_;
  double tension_;  // What a metre of line is worth.
};

}  // namespace

Lines freed(const Problem& problem, const Lines& lines) {
  constexpr int kFewestRounds = 30;
  const Fleet& fleet = problem.setting.fleet;
  const double half_width = problem.setting.curve.half_width();
  if (lines.empty() ||
      problem.box.area() > tuning::kMostCells * math::square(tuning::kCell * half_width))
    return {};
  Coverage coverage(problem, problem.box);
  const double segments = fleet.count * fleet.budget / (tuning::kLink * half_width);
  const auto rounds = static_cast<int>(std::min<double>(
      tuning::kMostCellVisits / (segments * coverage.cells_per_segment()), tuning::kMostRounds));
  if (rounds < kFewestRounds) return {};

  std::vector<FreeLine> all;
  for (const Line& line : lines) all.emplace_back(problem, line, static_cast<int>(all.size()));
  const auto points = [&] {
    return std::vector(std::from_range, all | std::views::transform(&FreeLine::points));
  };
  for (int round = 0; round < rounds; ++round) {
    const std::vector<Polyline> gradients = coverage.gradient(points());
    for (const auto [line, gradient] : std::views::zip(all, gradients))
      line.climb(gradient, std::min(1.0, 4.0 * (rounds - round) / rounds));
  }
  return {std::from_range, points() | std::views::transform(Line::through)};
}

}  // namespace sortie::area
