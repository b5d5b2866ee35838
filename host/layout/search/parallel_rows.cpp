#include "host/layout/search/parallel_rows.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

namespace sortie::layout {
namespace {

constexpr int kGrowthRounds = 4;
/// A family's estimated noise is raised by this in the search, since it may come from few finds.
constexpr double kSearchMargin = 1.25;
/// The least error of a step in the search, as a share of it.
constexpr double kLeastStepError = 0.01;
/// Rows that turn by more than this many radians a step are followed by their local heading.
constexpr double kWindingTurn = 0.015;
/// A chain is parallel to a family if their steps differ by less than this share.
constexpr double kParallelStep = 0.15;

Gait gait_of(const Piece& family, Gaits gaits) {
  const minefield::Noise& noise = family.shape.noise;
  const double step = family.shape.pattern.spacing;
  const Gait& paced = kGaits.front();
  Gait gait{.placement = kSearchMargin * noise.placement / step,
            .step = std::max(kSearchMargin * noise.step / step, kLeastStepError),
            .turn = std::max(kSearchMargin * noise.turn, paced.turn),
            .found = tuning::kFoundShare.mean(family.count(), family.gaps)};
  if (gaits == Gaits::kPaced)
    gait = {.placement = std::min(gait.placement, paced.placement),
            .step = paced.step,
            .turn = paced.turn,
            .found = gait.found};
  return gait;
}

/// The search for the rows of one family.
class RowSearch {
 public:
  RowSearch(const Survey& survey, const Free& free, const Piece& family, const Gait& gait)
      : survey_(survey), free_(free), untried_(free), gait_(gait), step_(family.trend.step) {
    const minefield::ParameterVector& errors = family.shape.pattern_errors;
    step_errors_ = Vec(errors(minefield::kSpacing) / step_.norm(),
                       std::min(errors(minefield::kHeading), kWindingTurn) + 2 * gait.turn)
                       .cwiseMax(kLeastStepError);
    for (const std::span<const Member> row : rows_of(family.members))
      seed(row[row.size() / 2].find, step_at(row, row.size() / 2));
  }

  void seed_if_parallel(const Chain& chain) {
    if (std::min((chain.step - step_).norm(), (chain.step + step_).norm()) <
        kParallelStep * step_.norm())
      seed(chain.members.back().find, step_);
  }

  /// Each row that is found seeds the search at its finds' neighbours.
  std::vector<Member> run() {
    std::vector<Member> members;
    for (int row = 0; !seeds_.empty(); seeds_.pop_front()) {
      const auto [find, step] = seeds_.front();
      if (!free_[find]) continue;
      Chain chain = chain_through(survey_, free_, find, step, step_errors_, gait_);
      if (chain.members.size() < 2 || gain_of(chain) <= 0) continue;
      const int way = chain.step.dot(step) < 0 ? -1 : 1;
      for (const Member& member : chain.members) {
        members.push_back({{row, way * member.slot.column}, member.find});
        free_[member.find] = false;
      }
      ++row;
      if (way < 0) std::ranges::reverse(chain.members);
      for (std::size_t index = 0; index < chain.members.size(); ++index) {
        for (const int neighbour : survey_.neighbours[chain.members[index].find])
          seed(neighbour, step_at(chain.members, index));
      }
    }
    return members;
  }

 private:
  void seed(int find, const Vec& step) {
    if (untried_[find]) seeds_.emplace_back(find, step);
    untried_[find] = false;
  }

  [[nodiscard]] Vec step_at(std::span<const Member> row, std::size_t index) const {
    if (gait_.turn < kWindingTurn) return step_;
    const Vec chord = survey_.finds[row[std::min(index + 2, row.size() - 1)].find] -
                      survey_.finds[row[index < 2 ? 0 : index - 2].find];
    return step_.norm() * chord.normalized();
  }

  /// Roughly what the row adds to the family's score, once it has paid for its start and its ends.
  [[nodiscard]] double gain_of(const Chain& chain) const {
    double gain = chain.score + survey_.log_start();
    for (const Vec& end : {Vec(survey_.finds[chain.members.front().find] - chain.step),
                           Vec(survey_.finds[chain.members.back().find] + chain.step)}) {
      if (survey_.searched.contains(end)) gain += std::log1p(-std::min(gait_.found, 0.8));
    }
    return gain;
  }

  const Survey& survey_;
  Free free_, untried_;
  Gait gait_;
  Vec step_, step_errors_;
  std::deque<std::pair<int, Vec>> seeds_;
};

}  // namespace

bool is_paced(const Piece& family) {
  const Gait own = gait_of(family, Gaits::kAll);
  const Gait& paced = kGaits.front();
  return own.placement < 1.5 * paced.placement && own.step < 2 * paced.step &&
         own.turn < 2 * paced.turn;
}

Piece grow_family(const Survey& survey, const Free& free, const Chain& seed,
                  std::span<const Chain> others, Gaits gaits) {
  Piece best = fit_piece(survey, Kind::kFamily, seed.members);
  for (int round = 0; round < kGrowthRounds; ++round) {
    // One row says little of the noise, so the first round keeps the seed's gait.
    RowSearch search(survey, free, best, round == 0 ? kGaits.at(seed.gait) : gait_of(best, gaits));
    for (const Chain& other : others) search.seed_if_parallel(other);
    const std::vector<Member> members = search.run();
    bool gained = false;
    if (members.size() >= 3 && renumbered(Kind::kFamily, members, survey.finds) != best.members) {
      Piece next = fit_piece(survey, Kind::kFamily, members);
      gained = next.score > best.score;
      if (gained) best = std::move(next);
    }
    if (!gained && round > 0) break;
  }
  return best;
}

}  // namespace sortie::layout
