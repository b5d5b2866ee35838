#include "host/missions/area/routes/lanes.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "host/base/error.hpp"
#include "host/missions/area/setting/points.hpp"

namespace sortie::area {
namespace {

constexpr double kRounding = 1e-9;

/// Spans that are less than `gap` apart become one.
std::vector<Span> merged(std::vector<Span> spans, double gap) {
  std::ranges::sort(spans, {}, &Span::low);
  std::vector<Span> apart;
  for (const Span& span : spans) {
    if (apart.empty() || span.low > apart.back().high + gap) apart.push_back(span);
    apart.back().high = std::max(apart.back().high, span.high);
  }
  std::erase_if(apart, [&](const Span& span) { return span.high - span.low <= gap; });
  return apart;
}

/// Flies into a neighbouring lane by a level turn wherever one is open, and else to the nearest end
/// of a piece.
class Mower {
 public:
  Mower(const Lanes& lanes, double turn_radius, const KeepOuts& keep_outs)
      : lanes_(lanes),
        keep_outs_(keep_outs),
        unflown_(lanes.pieces),
        turning_(u_turn_length(lanes.spacing, turn_radius) - lanes.spacing) {}

  Line fly() && {
    Run run = take({.lane = 0, .piece = unflown_[0].front(), .is_forward = true});
    Line line{.start = lanes_.place_of(run.lane, run.entry())};
    while (true) {
      const std::optional<Run> beside = level_turn_from(run);
      const std::optional<Run> next = beside ? beside : nearest_to(run);
      const double exit = beside ? level_of(run, *beside) : run.exit();
      line.go_to(lanes_.place_of(run.lane, exit));
      if (!next) return line;
      line.join_to(lanes_.place_of(next->lane, beside ? exit : next->entry()),
                   only_if(next->is_forward != run.is_forward, turning_));
      run = take(*next);
    }
  }

 private:
  struct Run {
    std::size_t lane;
    Span piece;
    bool is_forward;

    [[nodiscard]] double entry() const { return is_forward ? piece.low : piece.high; }
    [[nodiscard]] double exit() const { return is_forward ? piece.high : piece.low; }
  };

  Run take(const Run& run) {
    std::erase_if(unflown_[run.lane],
                  [&](const Span& piece) { return piece.low == run.piece.low; });
    return run;
  }

  static double level_of(const Run& run, const Run& next) {
    return run.is_forward ? std::max(run.exit(), next.entry()) : std::min(run.exit(), next.entry());
  }

  /// Whether a piece can be drawn out from one of its ends, without meeting another or a keep-out.
  [[nodiscard]] bool can_run_on(std::size_t lane, double end, double level) const {
    const auto is_met = [&](const Span& piece) {
      return piece.high > std::min(end, level) && piece.low < std::max(end, level);
    };
    return end == level ||
           (std::ranges::none_of(lanes_.pieces[lane], is_met) &&
            !keep_outs_.blocks(lanes_.place_of(lane, end), lanes_.place_of(lane, level)));
  }

  [[nodiscard]] std::optional<Run> level_turn_from(const Run& run) const {
    for (const std::size_t lane : {run.lane - 1, run.lane + 1}) {
      if (lane >= unflown_.size()) continue;
      for (const Span& piece : unflown_[lane]) {
        if (std::max(piece.low, run.piece.low) >
            std::min(piece.high, run.piece.high) + lanes_.spacing)
          continue;
        const Run next{.lane = lane, .piece = piece, .is_forward = !run.is_forward};
        const double level = level_of(run, next);
        if (can_run_on(run.lane, run.exit(), level) && can_run_on(lane, next.entry(), level) &&
            !keep_outs_.blocks(lanes_.place_of(run.lane, level), lanes_.place_of(lane, level)))
          return next;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Run> nearest_to(const Run& run) const {
    constexpr double kDetour = 3;  // A way round a keep-out is taken to be this many times as long.
    std::optional<Run> nearest;
    double least = HUGE_VAL;
    const Vec here = lanes_.place_of(run.lane, run.exit());
    const auto consider = [&](const Run& next) {
      const Vec entry = lanes_.place_of(next.lane, next.entry());
      double distance = (entry - here).norm();
      if (distance < least && keep_outs_.blocks(here, entry)) distance *= kDetour;
      if (distance < least) std::tie(least, nearest) = std::pair(distance, next);
    };
    for (std::size_t apart = 0;
         apart < unflown_.size() && static_cast<double>(apart) * lanes_.spacing < least; ++apart) {
      for (const std::size_t lane : {run.lane - apart, run.lane + apart}) {
        if (lane >= unflown_.size()) continue;
        for (const Span& piece : unflown_[lane]) {
          consider({.lane = lane, .piece = piece, .is_forward = true});
          consider({.lane = lane, .piece = piece, .is_forward = false});
        }
      }
    }
    return nearest;
  }

  const Lanes& lanes_;
  const KeepOuts& keep_outs_;
  std::vector<std::vector<Span>> unflown_;
  double turning_;
};

}  // namespace

Lanes Lanes::across(const Polyline& corners, const Vec& heading, double spacing) {
  const auto [low, high] = extent_along(corners, -left(heading));
  const double count = std::max(std::ceil((high - low) / spacing - kRounding), 1.0);
  if (count > kMost)
    throw InputError(
        "the area takes {} lanes, {} m apart, and the limit is {}; give a wider policy.spacing, or "
        "a smaller area",
        count, spacing, kMost);
  return {.heading = heading,
          .spacing = spacing,
          .leftmost = (low + high - (count - 1) * spacing) / 2,
          .pieces = std::vector<std::vector<Span>>(static_cast<std::size_t>(count))};
}

/// The ground within a lane's strip lies beside the parts of edges that are in the strip, or on the
/// lane itself.
Lanes Lanes::over(const Region& region, const Vec& heading, double spacing) {
  constexpr double kHalfStrip = 0.5 - 1e-12;  // An edge along a strip's side does not count.
  Lanes lanes = across(corners_of(region), heading, spacing);
  std::vector<std::vector<double>> crossings(lanes.pieces.size());
  const auto along_and_lane = [&](const Vec& place) {
    return Vec(place.dot(heading), (-place.dot(left(heading)) - lanes.leftmost) / spacing);
  };
  const Boundary boundary(region);
  for (const Edge& edge : boundary.edges()) {
    Vec from = along_and_lane(edge.from);
    Vec to = along_and_lane(edge.to);
    if (from.y() > to.y()) std::swap(from, to);
    const auto along_at = [&](double lane) {
      return from.x() + (lane - from.y()) / (to.y() - from.y()) * (to.x() - from.x());
    };
    const double last = std::min(to.y() + kHalfStrip, static_cast<double>(crossings.size() - 1));
    for (auto index = static_cast<std::size_t>(std::max(std::ceil(from.y() - kHalfStrip), 0.0));
         static_cast<double>(index) <= last; ++index) {
      const auto lane = static_cast<double>(index);
      const double first = from.y() >= lane - kHalfStrip ? from.x() : along_at(lane - kHalfStrip);
      const double second = to.y() <= lane + kHalfStrip ? to.x() : along_at(lane + kHalfStrip);
      lanes.pieces[index].emplace_back(std::min(first, second), std::max(first, second));
      if (from.y() <= lane && lane < to.y()) crossings[index].push_back(along_at(lane));
    }
  }
  for (const auto [pieces, on_lane] : std::views::zip(lanes.pieces, crossings)) {
    std::ranges::sort(on_lane);
    for (const auto pair : on_lane | std::views::chunk(2))
      pieces.emplace_back(pair.front(), pair.back());
    pieces = merged(std::move(pieces), kRounding * spacing);
  }
  return lanes;
}

void Lanes::cut_at(const KeepOuts& keep_outs) {
  for (const auto [lane, own] : std::views::enumerate(pieces)) {
    for (const Span& piece : std::exchange(own, {}))
      own.append_range(keep_outs.clear_parts(place_of(lane, 0), heading, piece));
  }
}

std::vector<Lanes> Lanes::blocks(int count) const {
  const std::vector used(std::from_range, std::views::iota(0UZ, pieces.size()) |
                                              std::views::filter([&](std::size_t lane) {
                                                return !pieces[lane].empty();
                                              }));
  std::vector<Lanes> all;
  for (std::size_t first = 0; first < used.size(); --count) {
    const std::size_t end = first + (used.size() - first + count - 1) / count;
    all.push_back({.heading = heading,
                   .spacing = spacing,
                   .leftmost = leftmost + static_cast<double>(used[first]) * spacing,
                   .pieces = {&pieces[used[first]], &pieces[used[end - 1]] + 1}});
    first = end;
  }
  return all;
}

Line Lanes::flown(double turn_radius, const KeepOuts& keep_outs) const {
  return Mower(*this, turn_radius, keep_outs).fly();
}

Vec heading_of_fewest_lanes(const Region& region) {
  const Ring hull = convex_hull(region);
  Polyline headings{{1, 0}, {0, 1}};
  for (std::size_t corner = 0; corner < hull.size(); ++corner) {
    const Vec way = (hull[(corner + 1) % hull.size()] - hull[corner]).normalized();
    headings.emplace_back(way.x() < 0 ? -way : way);
  }
  Vec best = headings.front();
  double least = HUGE_VAL;
  for (const Vec& heading : headings) {
    const auto [low, high] = extent_along(hull, left(heading));
    if (high - low < least * (1 - kRounding))
      std::tie(least, best) = std::pair(high - low, heading);
  }
  return best;
}

double u_turn_length(double spacing, double radius) {
  if (spacing >= 2 * radius) return spacing + (math::kPi - 2) * radius;
  // An arc cosine by bisection, which is the same on every machine.
  double angle = 0;
  for (int bit = 0; bit < 53; ++bit) {
    if (const double wider = angle + std::ldexp(1, -bit);
        unit(wider).x() >= (spacing + 2 * radius) / (4 * radius))
      angle = wider;
  }
  return radius * (math::kPi + 4 * angle);
}

}  // namespace sortie::area
