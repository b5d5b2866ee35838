#include "host/layout/model/survey.hpp"

#include <algorithm>
#include <cmath>

#include "host/base/median.hpp"
#include "host/layout/model/nearest.hpp"
#include "host/layout/model/tuning.hpp"
#include "kernels/missions/minefield/selection/hull.hpp"

namespace sortie::layout {
namespace {

constexpr int kNeighbours = 32;                // A row goes on only to one of these.
constexpr std::size_t kMostSurveyEdges = 200;  // Each slot is tested against them all.

std::vector<std::vector<int>> neighbours_of(const std::vector<Vec>& finds) {
  const Nearest nearest(finds);
  std::vector<std::vector<int>> neighbours;
  for (const Vec& find : finds) {
    std::vector<int>& own = neighbours.emplace_back(nearest.to(find, kNeighbours + 1));
    own.erase(own.begin());
  }
  return neighbours;
}

/// From each find to its neighbour of that rank, where the nearest has rank 1.
std::vector<double> distances_at_rank(const Survey& survey, int rank) {
  std::vector<double> distances(survey.count());
  for (int find = 0; find < survey.count(); ++find)
    distances[find] = (survey.finds[survey.neighbours[find][rank - 1]] - survey.finds[find]).norm();
  return distances;
}

std::vector<double> log_densities(const Survey& survey) {
  const int rank = std::min(tuning::kClutterRank, survey.count() - 1);
  std::vector<double> logs = distances_at_rank(survey, rank);
  for (double& each : logs) each = std::log((rank - 1) / (math::kPi * each * each));
  return logs;
}

Region searched_or_hull(const Survey& survey, const Region& searched, const Region& cleared) {
  Region parts = searched.empty() ? survey.hull(tuning::kHullPadding) : searched;
  parts.insert(parts.end(), cleared.begin(), cleared.end());
  return simplified(cleared.empty() ? parts : united(parts), kMostSurveyEdges);
}

}  // namespace

Ground::Ground(const Region& region)
    : region_(region), boundary_(region), box_(Window::at({0, 0})) {
  if (!region.empty()) box_ = boundary_.window().padded(0);
}

Survey::Survey(std::vector<Vec> finds, const minefield::Knowledge& known, const Region& searched,
               const Region& cleared)
    : finds(std::move(finds)),
      known(known),
      neighbours(neighbours_of(this->finds)),
      log_clutter(log_densities(*this)),
      scale(median_of(distances_at_rank(*this, 1))),
      searched_is_given(!searched.empty()),
      searched(searched_or_hull(*this, searched, cleared)),
      cleared(known.detection_probability == 1 ? this->searched.region()
                                               : simplified(cleared, kMostSurveyEdges)) {}

bool Survey::is_remote(int find) const {
  return (finds[neighbours[find].front()] - finds[find]).norm() > tuning::kRemote * scale;
}

Region Survey::hull(double padding) const {
  std::vector<Vec> points;
  for (int find = 0; find < count(); ++find) {
    if (!is_remote(find)) points.push_back(finds[find]);
  }
  const auto size = static_cast<int>(points.size());
  std::vector<Edge> edges(minefield::most_hull_edges(size));
  return region_of(
      Window::around(minefield::padded_hull(points.data(), size, padding * scale, edges.data())));
}

double Survey::log_start() const {
  return std::log(std::min(tuning::kStartsPerFind, tuning::kMostStarts / count()));
}

double Survey::detection() const {
  return known.detection_probability == minefield::kUnknown ? tuning::kDetection.mean()
                                                            : known.detection_probability;
}

double Survey::miss_chance_at(const Vec& place) const {
  if (!searched.contains(place)) return 1;
  return cleared.contains(place) ? 0 : 1 - detection();
}

bool Survey::admits_step(double step) const {
  return step >= known.min_spacing &&
         (known.max_spacing == minefield::kUnknown || step <= known.max_spacing);
}

}  // namespace sortie::layout
