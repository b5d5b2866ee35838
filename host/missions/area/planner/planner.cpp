#include "host/missions/area/planner/planner.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include "host/base/error.hpp"
#include "host/missions/area/planner/best_lanes.hpp"
#include "host/missions/area/planner/free_line.hpp"
#include "host/missions/area/planner/lattice_tour.hpp"
#include "host/missions/area/planner/tuning.hpp"
#include "host/missions/area/planner/turns.hpp"
#include "host/missions/area/routes/lanes.hpp"
#include "host/missions/area/routes/patterns.hpp"
#include "host/missions/area/routes/tabulate.hpp"

namespace sortie::area {
namespace {

struct Candidate {
  Lines drawn{};  // On the water.
  Lines flown{};
  double spacing = 0;
  Vec heading = Vec::UnitY();
  double miss_chance = HUGE_VAL;
};

/// Candidates are judged by the mission's own kernel, on objects that no study draws.
class Judge {
 public:
  explicit Judge(const Problem& problem) : problem_(problem), setting_(problem.setting) {}

  /// `draw()` gives the lines. There are none if it throws, as where a keep-out walls them off.
  template <class Draw>
  [[nodiscard]] Candidate trial(const Draw& draw, double spacing, const Vec& heading) const {
    Candidate candidate{.spacing = spacing, .heading = heading};
    try {
      candidate.drawn = draw();
      for (const Line& line : candidate.drawn)
        candidate.flown.push_back(as_flown(line, static_cast<int>(candidate.flown.size())));
      if (!candidate.flown.empty())
        candidate.miss_chance = miss_chance(candidate, tuning::kTrialObjects);
    } catch (const InputError&) {
      candidate = {};
    }
    return candidate;
  }

  [[nodiscard]] double miss_chance(const Candidate& candidate, int objects) const {
    constexpr std::uint64_t kSeed = 0x706c616e6e6572;
    const int count = setting_.objects_move() ? objects / tuning::kCostOfMoving : objects;
    const Samples samples = setting_.sample(tabulate_search(setting_, candidate.flown),
                                            {.count = count, .searches = true, .seed = kSeed});
    return std::ranges::fold_left(samples.miss_chances, 0.0, std::plus()) / count;
  }

 private:
  /// A line that ends before the budget does is retraced.
  [[nodiscard]] Line as_flown(const Line& drawn, int vehicle) const {
    constexpr int kMostRuns = 100;
    const Fleet& fleet = setting_.fleet;
    Line line = problem_.over_ground(drawn.repeated(kMostRuns, 1.2 * fleet.budget), vehicle);
    if (fleet.turn_radius > 0) line = with_turn_radius(line, fleet.turn_radius, problem_.keep_outs);
    return Line::through(problem_.keep_outs.avoided_by(line).part(0, fleet.budget).points());
  }

  const Problem& problem_;
  const Setting& setting_;
};

void keep_better(Candidate& best, Candidate other) {
  if (other.miss_chance < best.miss_chance) best = std::move(other);
}

Candidate best_lanes(const Problem& problem, const Judge& judge) {
  Candidate best;
  const auto consider = [&](double spacing, const Vec& heading) {
    keep_better(best, judge.trial([&] { return lanes_over_best_ground(problem, heading, spacing); },
                                  spacing, heading));
  };
  // Spacings narrow from the widest that is of use, or that leaves no budget over, until they stop
  // gaining.
  const Setting& setting = problem.setting;
  const double abutting = 2 * setting.curve.half_width();
  consider(abutting, problem.long_axis);
  double spacing =
      tuning::kWidestSpacing *
      std::min(abutting, problem.worthwhile_area / (setting.fleet.count * setting.fleet.budget));
  for (int tried = 0;
       tried < tuning::kMostSpacings &&
       (tried < tuning::kFewestSpacings || spacing > best.spacing * tuning::kNarrowestShare);
       ++tried) {
    consider(spacing, problem.long_axis);
    spacing *= tuning::kSpacingRatio;
  }
  if (best.drawn.empty()) return best;
  consider(best.spacing, heading_of_fewest_lanes(setting.area));
  for (int turn = 1; turn < tuning::kHeadings; ++turn)
    consider(best.spacing,
             from_frame(problem.long_axis, unit(turn * math::kPi / tuning::kHeadings)));
  return best;
}

/// The standard patterns, so that no plan is worse than they are.
Candidate best_pattern(const Problem& problem, const Judge& judge, double best_for_lanes) {
  const Setting& setting = problem.setting;
  Candidate best;
  for (const double spacing : std::set{best_for_lanes, setting.curve.sweep_width()}) {
    const Pattern pattern{.spacing = spacing, .centre = problem.mean};
    const auto consider = [&](const auto& draw) {
      keep_better(best, judge.trial(draw, spacing, problem.long_axis));
    };
    consider([&] { return spiral(setting, pattern); });
    consider([&] { return lawnmower(setting, pattern, problem.keep_outs); });
  }
  return best;
}

}  // namespace

Lines optimized(const Setting& setting, const KeepOuts& keep_outs) {
  const Problem problem(setting, keep_outs);
  const Judge judge(problem);
  std::vector finalists{best_lanes(problem, judge)};
  const double spacing =
      finalists.front().flown.empty() ? 2 * setting.curve.half_width() : finalists.front().spacing;
  finalists.push_back(best_pattern(problem, judge, spacing));
  finalists.push_back(
      judge.trial([&] { return lattice_tours(problem, problem.long_axis, spacing); }, spacing,
                  problem.long_axis));
  const Lines& best = std::ranges::min_element(finalists, {}, &Candidate::miss_chance)->drawn;
  finalists.push_back(
      judge.trial([&] { return freed(problem, best); }, spacing, problem.long_axis));

  std::erase_if(finalists, [](const Candidate& candidate) { return candidate.flown.empty(); });
  if (finalists.empty())
    throw InputError(
        "no route could be planned, for area.keep_out walls off the prior from vehicle.start, or "
        "the budget is too long to draw; check both");
  for (Candidate& candidate : finalists)
    candidate.miss_chance = judge.miss_chance(candidate, tuning::kFinalObjects);
  return std::ranges::min_element(finalists, {}, &Candidate::miss_chance)->flown;
}

}  // namespace sortie::area
