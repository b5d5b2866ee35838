#include "host/layout/model/piece.hpp"

#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <limits>
#include <memory>
#include <set>

#include "host/base/median.hpp"

namespace sortie::layout {
namespace {

/// The empty searched slots at the ends of a family's rows, or on any side of a sheet's finds.
int count_empty_neighbours(const Survey& survey, const Piece& piece) {
  std::set<Slot> empty;
  const auto look = [&](const Member& from, int rows, int columns) {
    const Slot slot{.row = from.slot.row + rows, .column = from.slot.column + columns};
    const Vec place =
        survey.finds[from.find] + columns * piece.trend.step + rows * piece.trend.row_step;
    if (!std::ranges::binary_search(piece.members, slot, {}, &Member::slot) &&
        survey.searched.contains(place))
      empty.insert(slot);
  };
  for (const int way : {-1, 1}) {
    if (piece.kind == Kind::kFamily) {
      for (const auto row : rows_of(piece.members))
        look(way < 0 ? row.front() : row.back(), 0, way);
      continue;
    }
    for (const Member& member : piece.members) {
      look(member, way, 0);
      look(member, 0, way);
    }
  }
  return static_cast<int>(empty.size());
}

/// Whether the finds are much further apart than the trend's step, as where a row doubles back.
bool strays_from_its_trend(const Survey& survey, const Piece& piece) {
  double length = 0;
  int steps = 0;
  for (const std::span<const Member> row : rows_of(piece.members)) {
    for (std::size_t next = 1; next < row.size(); ++next)
      length += (survey.finds[row[next].find] - survey.finds[row[next - 1].find]).norm();
    steps += row.back().slot.column - row.front().slot.column;
  }
  return length > tuning::kLongestPath * steps * piece.trend.step.norm();
}

double score_of(const Survey& survey, const Piece& piece, const Process& process, int starts,
                int steps) {
  const bool is_family = piece.kind == Kind::kFamily;
  if (strays_from_its_trend(survey, piece)) return std::numeric_limits<double>::lowest();
  double score = process.log_evidence();
  // The process has its flat prior on the slope across a sheet, and we need it on the row step.
  if (!is_family) score += 2 * std::log(piece.trend.in_steps(piece.trend.row_step).y());

  std::vector<double> log_clutter;
  for (const Member& member : piece.members) {
    log_clutter.push_back(survey.log_clutter[member.find]);
    score -= log_clutter.back();
  }
  const int empty = count_empty_neighbours(survey, piece) + (is_family ? piece.gaps : 0);
  score += log_chance_of(piece.count(), empty, tuning::kFoundShare);
  score += starts * (survey.log_start() + median_of(log_clutter));
  return score - steps * std::log(math::kPi * piece.trend.step.squaredNorm() *
                                  std::log(tuning::kStepRange));
}

std::vector<Gaussian> mines_of(const std::vector<Slot>& slots, const Trend& trend,
                               const Process& process) {
  std::vector<Site> sites(slots.size());
  std::ranges::transform(slots, sites.begin(), [&](Slot slot) { return trend.site(slot); });
  Matrix<2> frame;
  frame << trend.step.normalized(), left(trend.step.normalized());
  std::vector<Gaussian> mines;
  for (const auto& [mean, variance] : process.predict(sites))
    mines.push_back({.mean = trend.at(slots[mines.size()]) + frame * mean,
                     .covariance = frame * variance.asDiagonal() * frame.transpose()});
  return mines;
}

}  // namespace

Piece fit_piece(const Survey& survey, Kind kind, std::vector<Member> members) {
  members = renumbered(kind, std::move(members), survey.finds);
  const Trend trend = trend_of(kind, members, survey.finds);
  const auto starts = static_cast<int>(trend.starts.size());
  const int steps = kind == Kind::kFamily ? 1 : 2;
  Process::Data data{
      .kind = kind,
      .sites = {},
      .displacements = {},
      .starts = starts,
      .steps = steps,
      .step = trend.step.norm(),
      .least_error = std::max(survey.known.position_error, survey.known.noise.placement)};
  for (const auto& [slot, find] : members) {
    data.sites.push_back(trend.site(slot));
    data.displacements.push_back(
        into_frame(trend.step.normalized(), survey.finds[find] - trend.at(slot)));
  }
  const auto process = std::make_shared<const Process>(std::move(data));
  Piece piece{.kind = kind,
              .members = members,
              .trend = trend,
              .shape = shape_of(kind, members, trend, *process),
              .score = 0,
              .gaps = count_gaps(survey, members, survey.searched),
              .predict = [trend, process](const std::vector<Slot>& slots) {
                return mines_of(slots, trend, *process);
              }};
  piece.score = score_of(survey, piece, *process, starts, steps);
  return piece;
}

int count_gaps(const Survey& survey, std::span<const Member> members, const Ground& ground) {
  int gaps = 0;
  for (const std::span<const Member> row : rows_of(members)) {
    for (std::size_t next = 1; next < row.size(); ++next) {
      const int steps = row[next].slot.column - row[next - 1].slot.column;
      const Vec& from = survey.finds[row[next - 1].find];
      const Vec step = (survey.finds[row[next].find] - from) / steps;
      for (int k = 1; k < steps; ++k) gaps += static_cast<int>(ground.contains(from + k * step));
    }
  }
  return gaps;
}

double log_chance_of(double hits, double misses, tuning::Beta prior) {
  const auto log_beta = [](double a, double b) {
    return boost::math::lgamma(a) + boost::math::lgamma(b) - boost::math::lgamma(a + b);
  };
  return log_beta(prior.hits + hits, prior.misses + misses) - log_beta(prior.hits, prior.misses);
}

void take(const Piece& piece, Free& free) {
  for (const Member& member : piece.members) free[member.find] = false;
}

}  // namespace sortie::layout
