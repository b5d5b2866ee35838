#include "host/layout/search/blind_fit.hpp"

#include <algorithm>
#include <utility>

#include "host/backend/traced_mission.hpp"
#include "kernels/backend/cpu/solo_team.hpp"
#include "kernels/missions/minefield/fit_kernel.hpp"
#include "kernels/missions/minefield/fit_kernel_body.hpp"

namespace sortie::layout {
namespace {

constexpr double kMostSlotsAcross = 500;

minefield::BlindProblem problem_of(const std::vector<Vec>& points, minefield::Knowledge known,
                                   const Boundary& boundary, std::vector<Edge>& hull) {
  using namespace minefield;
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

BlindFit::BlindFit(std::vector<Vec> points, minefield::Knowledge known, const Region& searched,
                   cpu::Isa isa)
    : points_(std::move(points)),
      boundary_(searched),
      hull_(2 *
            static_cast<std::size_t>(minefield::most_hull_edges(static_cast<int>(points_.size())))),
      problem_(problem_of(points_, std::move(known), boundary_, hull_)) {
  using namespace minefield;
  const Capacity capacity{
      .points = problem_.survey.count,
      .settings = blind_limits(problem_.settings.max_rows, problem_.settings.max_columns),
      .given_edges = boundary_.outline().count};
  TracedMission fit({.kernel = FitKernel{.known = &problem_.known,
                                         .points = points_.data(),
                                         .capacity = capacity,
                                         .workspace_bytes = bytes_for<FitKernelMemory>(capacity)}},
                    isa);
  fit.fly();
  const BlindMemory memory = memory_in<FitKernelMemory>(fit.item().workspace, capacity).blind;
  finding_ = *memory.finding;
  if (finding_.count > 0)
    labels_.assign(memory.rival_fits[0].labels, memory.rival_fits[0].labels + capacity.points);
}

minefield::Fit BlindFit::best() const {
  assert(finding_.count > 0);
  return {.pattern = finding_.rivals.front().pattern,
          .log_likelihood = 0,
          .labels = const_cast<minefield::Label*>(labels_.data()),
          .points = static_cast<int>(labels_.size())};
}

}  // namespace sortie::layout
