#include "host/apps/fit/solution.hpp"

#include <algorithm>
#include <utility>

#include "host/backend/traced_mission.hpp"
#include "kernels/backend/cpu/solo_team.hpp"
#include "kernels/missions/minefield/fit_kernel.hpp"
#include "kernels/missions/minefield/fit_kernel_body.hpp"

namespace sortie::fitting {
namespace {

using namespace minefield;

constexpr std::size_t kMostSearchedEdges = 200;  // Each slot of each trial looks at them all.
constexpr double kMostSlotsAcross = 500;

BlindProblem problem_of(const std::vector<Vec>& points, Knowledge known, const Boundary& boundary,
                        std::vector<Edge>& hull) {
  const auto count = static_cast<int>(points.size());
  std::vector<std::uint64_t> keys(count);
  const double scale = typical_distance(SoloTeam(), points.data(), count, keys.data());
  Window box = Window::at(points.front());
  for (const Vec& point : points) box.take_in(point);
  const double spacing = known.min_spacing == kUnknown ? 0.8 * scale : known.min_spacing;
  const auto across = static_cast<int>(
      std::clamp((box.high - box.low).norm() / spacing + 6, 24.0, kMostSlotsAcross));
  known.searched = boundary.outline();
  return pose(known, points.data(), count, scale, blind_limits(across, across), hull.data());
}

}  // namespace

Question::Question(std::vector<Vec> points, Knowledge known, const Region& searched)
    : points_(std::move(points)),
      searched_(simplified(searched, kMostSearchedEdges)),
      boundary_(searched_),
      hull_(2 * static_cast<std::size_t>(most_hull_edges(static_cast<int>(points_.size())))),
      problem_(problem_of(points_, std::move(known), boundary_, hull_)) {
  if (searched_.empty()) searched_ = region_of(problem_.surely_searched);
}

Fit Solution::fit(int place) const {
  const std::vector<Label>& own = labels.at(place);
  return {.pattern = finding.rivals.at(place).pattern,
          .log_likelihood = 0,
          .labels = const_cast<Label*>(own.data()),
          .points = static_cast<int>(own.size())};
}

Solution solve(const Question& question, cpu::Isa isa) {
  const BlindProblem& problem = question.problem();
  const Capacity capacity{
      .points = problem.survey.count,
      .settings = blind_limits(problem.settings.max_rows, problem.settings.max_columns)};
  TracedMission fit({.kernel = FitKernel{.known = &problem.known,
                                         .points = question.points().data(),
                                         .capacity = capacity,
                                         .workspace_bytes = bytes_for<FitKernelMemory>(capacity)}},
                    isa);
  fit.fly();
  const BlindMemory memory = memory_in<FitKernelMemory>(fit.item().workspace, capacity).blind;
  Solution solution{.finding = *memory.finding, .labels = {}};
  for (int place = 0; place < solution.finding.count; ++place) {
    const Label* labels = memory.rival_fits[place].labels;
    solution.labels.emplace_back(labels, labels + capacity.points);
  }
  return solution;
}

}  // namespace sortie::fitting
