#include "host/layout/search/clusters.hpp"

#include <algorithm>
#include <complex>

namespace sortie::layout {
namespace {

/// The mines of one cluster lie within this many steps of each other.
constexpr double kClusterWidth = 0.45;
/// With fewer mines than this in each, on average, rows are not called clusters.
constexpr double kLeastMinesEach = 1.75;

/// The least share of the finds in a piece whose step is that of the clusters.
constexpr double kLeastBases = 1.0 / 8;
/// How closely the mines keep to one part of a step, from 0 for not at all to 1 for exactly.
constexpr double kLeastInPhase = 0.25;

/// The lines on which the clusters lie, from right to left. Each is given by where its clusters
/// fall within a step, as the direction of a complex number.
std::vector<std::complex<double>> lines_of(std::vector<Vec> in_steps) {
  std::ranges::sort(in_steps, {}, [](const Vec& at) { return at.y(); });
  std::vector<std::complex<double>> lines;
  for (std::size_t index = 0; index < in_steps.size(); ++index) {
    if (index == 0 || in_steps[index].y() - in_steps[index - 1].y() > kClusterWidth)
      lines.emplace_back();
    lines.back() += std::polar(1.0, 2 * math::kPi * in_steps[index].x());
  }
  return lines;
}

}  // namespace

std::optional<Clusters> clusters_in(const Survey& survey, const Explanation& explanation) {
  // The mines around the bases can pass for rows with a shorter step, so the longest step is taken.
  const Trend& trend =
      std::ranges::max_element(explanation.pieces, {}, [&](const Piece& piece) {
        return std::pair(piece.count() >= kLeastBases * survey.count(), piece.trend.step.norm());
      })->trend;
  const double step = trend.step.norm();
  std::vector<Vec> in_steps;
  double mines_each = 1;
  const int finds = explanation.finds_on_rows();
  for (const Piece& piece : explanation.pieces) {
    for (const Member& member : piece.members) {
      const Vec& find = survey.finds[member.find];
      in_steps.push_back(trend.in_steps(find));
      const auto is_near = [&](int other) {
        return (survey.finds[other] - find).norm() < kClusterWidth * step;
      };
      mines_each += 1.0 * std::ranges::count_if(survey.neighbours[member.find], is_near) / finds;
    }
  }
  const std::vector<std::complex<double>> lines = lines_of(in_steps);
  // Rows that are merely close together make one broad line, whose mines fall anywhere in a step.
  double in_phase = 0;
  for (const std::complex<double> line : lines) in_phase += std::abs(line) / finds;
  if (mines_each < kLeastMinesEach || in_phase < kLeastInPhase) return std::nullopt;

  // Two lines whose clusters alternate are the two sides of one strip.
  int strips = 0;
  for (std::size_t line = 0; line < lines.size(); ++line, ++strips) {
    if (line + 1 < lines.size() && (lines[line] * std::conj(lines[line + 1])).real() < 0) ++line;
  }
  return Clusters{.strips = strips,
                  .mines_each = mines_each,
                  .spacing = step * strips / static_cast<double>(lines.size())};
}

}  // namespace sortie::layout
