#include "host/missions/area/planner/best_lanes.hpp"

#include <algorithm>
#include <ranges>

#include "host/missions/area/routes/lanes.hpp"
#include "host/missions/area/setting/points.hpp"

namespace sortie::area {
namespace {

/// The appeal at even steps along every lane.
class LaneSurvey {
 public:
  LaneSurvey(const Problem& problem, const Polyline& corners, Lanes lanes)
      : lanes_(std::move(lanes)) {
    constexpr double kMostSamples = 200'000;
    const auto [low, high] = extent_along(corners, lanes_.heading);
    const auto count = static_cast<double>(lanes_.pieces.size());
    steps_ = static_cast<int>(
        std::clamp(4 * (high - low) / lanes_.spacing, 64.0, std::max(kMostSamples / count, 64.0)));
    first_ = low;
    step_ = (high - low) / steps_;
    for (std::size_t lane = 0; lane < lanes_.pieces.size(); ++lane) {
      const auto at = [&](int step, double aside) {
        return problem.appeal_at(lanes_.place_of(lane, first_ + (step + 0.5) * step_) +
                                 aside * left(lanes_.heading));
      };
      for (int step = 0; step < steps_; ++step)
        appeals_.push_back(at(step, -lanes_.spacing / 3) + at(step, 0) +
                           at(step, lanes_.spacing / 3));
    }
  }

  /// The best pieces, to this length in all. A gap shorter than `bridged` is flown too.
  [[nodiscard]] Lanes best(double length, double bridged) const {
    std::vector<double> ranked = appeals_;
    const auto last = ranked.begin() + static_cast<std::ptrdiff_t>(std::min(
                                           length / step_, static_cast<double>(ranked.size() - 1)));
    std::ranges::nth_element(ranked, last, std::greater());
    Lanes lanes = lanes_;
    for (const auto [pieces, appeals] :
         std::views::zip(lanes.pieces, appeals_ | std::views::chunk(steps_))) {
      for (int step = 0; step < steps_; ++step) {
        if (appeals[step] < *last || appeals[step] == 0) continue;
        const double along = first_ + step * step_;
        if (pieces.empty() || along > pieces.back().high + bridged + step_ / 2)
          pieces.emplace_back(along, along);
        pieces.back().high = along + step_;
      }
    }
    return lanes;
  }

 private:
  Lanes lanes_;
  int steps_;
  double first_, step_;
  std::vector<double> appeals_;
};

/// Cuts a line into equal parts. Each vehicle in turn takes the part with the nearest end.
Lines shared_out(const Problem& problem, const Line& line) {
  const int count = problem.setting.fleet.count;
  const double share = line.cost() / count;
  Lines parts;
  for (int part = 0; part < count; ++part)
    parts.push_back(line.part(part * share, (part + 1) * share));
  for (const auto [vehicle, start] : std::views::enumerate(problem.starts)) {
    const auto distance = [&](const Vec& place) { return (place - start).norm(); };
    Line& own = parts[vehicle];
    std::swap(own, *std::ranges::min_element(
                       parts | std::views::drop(vehicle), {}, [&](const Line& part) {
                         return std::min(distance(part.start), distance(part.end()));
                       }));
    if (distance(own.end()) < distance(own.start)) own = own.reversed();
  }
  return parts;
}

}  // namespace

Lines lanes_over_best_ground(const Problem& problem, const Vec& heading, double spacing) {
  constexpr double kMostLanes = 20'000;
  constexpr int kRounds = 4;
  const Fleet& fleet = problem.setting.fleet;
  const Polyline corners = corners_of(region_of(problem.box));
  if (const auto [low, high] = extent_along(corners, left(heading));
      high - low > kMostLanes * spacing)
    return {};
  const LaneSurvey survey(problem, corners, Lanes::across(corners, heading, spacing));

  // Turns and transits use up a part of the budget, which shows only once the lanes are joined.
  Lines lines;
  double length = fleet.count * fleet.budget;
  for (int round = 0; round < kRounds; ++round) {
    Lanes lanes = survey.best(length, 2 * u_turn_length(spacing, fleet.turn_radius));
    lanes.cut_at(problem.keep_outs);
    const std::vector<Lanes> all = lanes.blocks(1);
    if (all.empty()) break;
    lines = shared_out(problem, all.front().flown(fleet.turn_radius, problem.keep_outs));
    double flown = 0;
    for (const auto [vehicle, line] : std::views::enumerate(lines))
      flown += problem.over_ground(line, static_cast<int>(vehicle)).cost();
    length *= fleet.count * fleet.budget / flown;
  }
  return lines;
}

}  // namespace sortie::area
