#include "host/apps/fit/solution.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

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
  const Capacity capacity{
      .points = problem_.survey.count,
      .settings = blind_limits(problem_.settings.max_rows, problem_.settings.max_columns)};
  plan_.kernel = FitKernel{.known = plan_.tables.add(std::vector{problem_.known}),
                           .searched = plan_.tables.add(boundary_.edges()),
                           .points = {plan_.tables.add(points_).offset},
                           .capacity = capacity,
                           .workspace_bytes = bytes_for<FitKernelMemory>(capacity),
                           .result_words = result_words_for(capacity.points)};
}

Fit Solution::fit(int place) const {
  const std::vector<Label>& own = labels.at(place);
  return {.pattern = finding.rivals.at(place).pattern,
          .log_likelihood = 0,
          .labels = const_cast<Label*>(own.data()),
          .points = static_cast<int>(own.size())};
}

Solution solve(const Question& question, Worker& worker) {
  BatchResult result(question.plan());
  worker.fly(question.plan(), 0, {.first = 0, .count = 1}, result);
  std::vector<CurveSample> words;  // The sums of one work item are its own samples.
  words.reserve(result.tally.curves.size());
  for (const CurveSums& sums : result.tally.curves)
    words.push_back(static_cast<CurveSample>(sums.samples));

  Solution solution;
  const std::byte* next = std::as_bytes(std::span(words)).data();
  const auto take = [&](void* to, std::size_t bytes) {
    std::memcpy(to, std::exchange(next, next + bytes), bytes);
  };
  take(&solution.finding, sizeof(Finding));
  solution.labels.resize(solution.finding.count, std::vector<Label>(question.points().size()));
  for (std::vector<Label>& labels : solution.labels)
    take(labels.data(), labels.size() * sizeof(Label));
  return solution;
}

}  // namespace sortie::fitting
