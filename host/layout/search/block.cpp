#include "host/layout/search/block.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "host/layout/model/patches.hpp"
#include "host/layout/search/block_shape.hpp"
#include "kernels/backend/cpu/solo_team.hpp"

namespace sortie::layout {
namespace {

/// A blind fit is scored against points at one density over its window, and it pays for those that
/// it leaves out. This gives its score against the local clutter, as other pieces have it.
double score_against_clutter(const Survey& survey, const BlindFit& blind,
                             std::span<const Member> members) {
  const minefield::Rival& best = blind.finding().rivals.front();
  const minefield::Survey own = blind.problem().simplest_survey(best);
  const double area = own.window.area();
  const double of_scatter = own.count * (std::log(own.count / area) - 1);
  const double of_strays =
      (own.count - best.mines) * std::log(own.stray_density()) - own.stray_density() * area;
  double score =
      best.score + best.mines * minefield::tuning::kChargePerMine + of_scatter - of_strays;
  for (const Member& member : members) score -= survey.log_clutter[member.find];
  score -= tuning::kBlockCharge;
  if (2 * best.mines < own.count) return score;
  const bool is_pattern = blind.finding().verdict == minefield::Verdict::kPattern;
  return std::max(score, std::min(best.score - tuning::kBlockMargin,
                                  is_pattern ? tuning::kPattern : tuning::kAmbiguous));
}

std::vector<Gaussian> block_mines(const BlindFit& blind, const std::vector<Slot>& slots) {
  const minefield::Rival& best = blind.finding().rivals.front();
  const minefield::Fit fit = blind.best();
  int columns = fit.pattern.columns;
  int spare_rows = 1;
  int behind = 1;
  for (const auto [row, column] : slots) {
    columns = std::max(columns, column + 1);
    spare_rows = std::max({spare_rows, -row, row + 1 - fit.pattern.rows});
    behind = std::max(behind, -column);
  }
  const minefield::Capacity capacity{.points = fit.points,
                                     .settings = minefield::blind_limits(fit.pattern.rows, columns),
                                     .spare_rows = spare_rows,
                                     .behind = behind};
  const Scratch<minefield::Drafts> drafts(capacity);
  const Scratch<minefield::ForecastMemory> memory(capacity);
  const minefield::Forecast forecast =
      forecast_of(SoloTeam(), blind.problem().simplest_survey(best), fit, open_reach(capacity),
                  *drafts, *memory);
  std::vector<Gaussian> mines(slots.size());
  std::ranges::transform(slots, mines.begin(),
                         [&](Slot slot) { return forecast.at(slot.row, slot.column).mine; });
  return mines;
}

}  // namespace

std::optional<Piece> fit_block(const Survey& survey, const std::vector<int>& finds, cpu::Isa isa) {
  const auto blind = std::make_shared<const BlindFit>(
      picked(survey.finds, finds), survey.known,
      survey.searched_is_given ? survey.searched.region() : Region(), isa);
  if (blind->finding().verdict == minefield::Verdict::kNone) return std::nullopt;

  const minefield::Fit fit = blind->best();
  std::vector<Member> members;
  for (int point = 0; point < fit.points; ++point) {
    if (const minefield::Label label = fit.labels[point]; label.is_mine())
      members.push_back({{label.row, label.column}, finds[point]});
  }
  std::ranges::sort(members);
  const Shape shape = block_shape(*blind);
  const Trend trend = trend_of(Kind::kBlock, members, survey.finds);
  if (!trend.row_step.allFinite() ||
      shape.noise.step > tuning::kMostBlockStepError * shape.pattern.spacing)
    return std::nullopt;
  return Piece{
      .kind = Kind::kBlock,
      .members = members,
      .trend = trend,
      .shape = shape,
      .score = score_against_clutter(survey, *blind, members),
      .gaps = count_gaps(survey, members, survey.searched),
      .predict = [blind](const std::vector<Slot>& slots) { return block_mines(*blind, slots); }};
}

}  // namespace sortie::layout
