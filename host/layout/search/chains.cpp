#include "host/layout/search/chains.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <ranges>
#include <unordered_set>

namespace sortie::layout {
namespace {

constexpr std::size_t kLeastChain = 3;
// These limits trade time against the chance of missing a row.
constexpr int kSeedNeighbours = 10;
constexpr int kLongestSeedGap = 3;   // In steps, for a gait with many empty slots.
constexpr double kLongestGap = 7.5;  // In steps.
constexpr double kWorstLink = -8;    // A chain stops once its score falls this far below its best.
constexpr int kLinksToMerge = 4;     // A chain that repeats so many links of another is given up.
constexpr double kChargeForGap = 3;  // In choosing the next find, so that none is jumped over.

/// The Kalman filter of one axis, whose state is a position and a step.
struct AxisFilter {
  double position, both, step;  // Its covariance.

  /// After k steps, each of which adds `walk` to the position's variance and `turn` to the step's.
  [[nodiscard]] AxisFilter after(double k, double walk, double turn) const {
    return {.position = position + k * (2 * both + k * step + walk + k * k * turn / 3),
            .both = both + k * (step + k * turn / 2),
            .step = step + k * turn};
  }

  /// Takes in a find that is `miss` from its prediction, and gives the changes to the state.
  Vec update(double miss, double placement) {
    const Vec gain = Vec(position, both) / (position + placement);
    *this = {.position = gain(0) * placement,
             .both = gain(1) * placement,
             .step = step - gain(1) * both};
    return gain * miss;
  }
};

/// Pairs of finds, so many steps apart, that a chain has already joined.
class Links {
 public:
  void add(const Chain& chain) {
    for (std::size_t next = 1; next < chain.members.size(); ++next)
      keys_.insert(key_of(chain.members[next - 1], chain.members[next]));
  }
  [[nodiscard]] bool has(const Member& from, const Member& to) const {
    return keys_.contains(key_of(from, to));
  }

 private:
  static std::int64_t key_of(const Member& from, const Member& to) {
    const auto [low, high] = std::minmax<std::int64_t>({from.find, to.find});
    return (low << 36) + (high << 8) + (to.slot.column - from.slot.column);
  }

  std::unordered_set<std::int64_t> keys_;
};

/// Follows one row, in one direction.
class Follower {
 public:
  Follower(const Survey& survey, Free free, const Gait& gait, const Vec& step, const Links& known)
      : survey_(survey),
        free_(std::move(free)),
        known_(known),
        gait_(gait),
        step_(step),
        placement_(std::max(math::square(gait.placement) * step.squaredNorm(),
                            math::square(survey.known.position_error))),
        walk_(math::square(gait.step) * step.squaredNorm()),
        turn_(math::square(gait.turn) * step.squaredNorm()),
        log_found_(std::log(gait.found)),
        log_empty_(std::log(1 - gait.found)),
        log_highest_density_(-std::log(2 * math::kPi * placement_)) {}

  /// The two finds gave the step.
  Chain from_pair(int first, int second, int gap) {
    const double both = placement_ / gap;
    along_ = {placement_, both, (2 * both + walk_) / gap};
    across_ = {placement_, both, 2 * both / gap + turn_};
    return follow(
        {{{0, 0}, first}, {{0, gap}, second}},
        (gap - 1) * log_empty_ - std::log(step_.squaredNorm()) - survey_.log_clutter[second]);
  }

  Chain from_find(int find, const Vec& step_errors) {
    along_ = {placement_, 0, math::square(step_errors(kAlong)) * step_.squaredNorm()};
    across_ = {placement_, 0, math::square(step_errors(kAcross)) * step_.squaredNorm()};
    return follow({{{0, 0}, find}}, 0);
  }

 private:
  struct Link {
    int find, steps;
    Vec miss;  // From the prediction, along and across.
    double score;
  };

  /// Goes on while it may gain, and keeps the start of the chain that scores most.
  Chain follow(std::vector<Member> members, double score) {
    position_ = survey_.finds[members.back().find];
    Chain best{.members = {}, .step = step_, .score = score};
    std::size_t length = members.size();
    for (const Member& member : members) free_[member.find] = false;
    // A piece's trend is straight, so a row that turns past a right angle takes more than one.
    const Vec first_step = step_;
    for (int repeated = 0; score > best.score + kWorstLink && step_.dot(first_step) > 0;) {
      const Member last = members.back();
      const std::optional<Link> link = likeliest_link(last.find);
      if (!link) break;
      move_to(*link);
      members.push_back({{0, last.slot.column + link->steps}, link->find});
      repeated = known_.has(last, members.back()) ? repeated + 1 : 0;
      if (repeated == kLinksToMerge) return {.members = {}, .step = step_, .score = 0};
      score += link->score;
      if (score <= best.score) continue;
      best.score = score;
      best.step = step_;
      length = members.size();
    }
    members.resize(length);
    best.members = std::move(members);
    return best;
  }

  [[nodiscard]] std::optional<Link> likeliest_link(int last) const {
    const double step = step_.norm();
    const Vec heading = step_ / step;
    std::optional<Link> best;
    double to_beat = kWorstLink;
    for (const int find : survey_.neighbours[last]) {
      const Vec offset = into_frame(heading, survey_.finds[find] - position_);
      if (offset.x() < 0.25 * step || offset.x() > kLongestGap * step ||
          std::abs(offset.y()) > 0.5 * offset.x() + 0.3 * step || !free_[find])
        continue;
      const double k = gait_.is_irregular() && offset.x() < 3 * step
                           ? 1
                           : std::max(1, static_cast<int>((2 * offset.x() / step + 1) / 2));
      const Vec miss = offset - Vec(k * step, 0);
      const Vec variance(along_.after(k, walk_, 0).position + placement_,
                         across_.after(k, 0, turn_).position + placement_);
      const double charge = k > 1 ? kChargeForGap : 0;
      double score = log_found_ + (k - 1) * log_empty_ - survey_.log_clutter[find] -
                     miss.cwiseAbs2().cwiseQuotient(variance).sum() / 2;
      if (score + log_highest_density_ - charge <= to_beat) continue;  // This saves a logarithm.
      score -= std::log(2 * math::kPi * std::sqrt(variance.prod()));
      if (score - charge <= to_beat) continue;
      to_beat = score - charge;
      best = {.find = find, .steps = static_cast<int>(k), .miss = miss, .score = score};
    }
    return best;
  }

  void move_to(const Link& link) {
    free_[link.find] = false;
    along_ = along_.after(link.steps, walk_, 0);
    across_ = across_.after(link.steps, 0, turn_);
    const Vec along = along_.update(link.miss(kAlong), placement_);
    const Vec across = across_.update(link.miss(kAcross), placement_);
    const Vec heading = step_.normalized();
    position_ += link.steps * step_ + from_frame(heading, {along(0), across(0)});
    step_ += from_frame(heading, {along(1), across(1)});
  }

  const Survey& survey_;
  Free free_;
  const Links& known_;
  const Gait& gait_;
  Vec position_ = Vec::Zero(), step_;
  double placement_, walk_, turn_;  // Variances, in square metres.
  double log_found_, log_empty_, log_highest_density_;
  AxisFilter along_{}, across_{};
};

/// Goes to one end of the row, and then follows all of it back from there. Both ways become known.
Chain chain_through_pair(const Survey& survey, const Free& free, const Gait& gait, Links& known,
                         const Member& first, const Member& second) {
  const auto follow = [&](const Member& from, const Member& to) {
    const int gap = std::abs(to.slot.column - from.slot.column);
    const Vec step = (survey.finds[to.find] - survey.finds[from.find]) / gap;
    return Follower(survey, free, gait, step, known).from_pair(from.find, to.find, gap);
  };
  Chain out = follow(first, second);
  if (out.members.empty()) return out;
  Chain back = follow(out.members.back(), out.members[out.members.size() - 2]);
  for (const Chain* each : {&out, &back}) {
    if (each->score > 0 && each->members.size() >= kLeastChain) known.add(*each);
  }
  return back.members.empty() || back.score > out.score ? back : out;
}

}  // namespace

std::vector<Chain> chains_from(const Survey& survey, const Free& free, std::span<const int> seeds,
                               Gaits gaits) {
  const auto is_free = [&](int find) { return free[find]; };
  std::vector<Chain> chains;
  for (int index = 0; index < static_cast<int>(gaits); ++index) {
    const Gait& gait = kGaits.at(index);
    Links links;
    const auto seed = [&](const Member& first, const Member& second) {
      if (links.has(first, second)) return;
      Chain chain = chain_through_pair(survey, free, gait, links, first, second);
      if (chain.score <= 0 || chain.members.size() < kLeastChain) return;
      chain.gait = index;
      chains.push_back(std::move(chain));
    };
    Free is_unseeded(survey.count(), true);
    const int longest_gap = gait.found > 0.5 ? 1 : kLongestSeedGap;
    for (const int first : seeds) {
      for (const int second : survey.neighbours[first] | std::views::filter(is_free) |
                                  std::views::take(kSeedNeighbours)) {
        for (int gap = 1; gap <= longest_gap && is_unseeded[second]; ++gap)
          seed({{0, 0}, first}, {{0, gap}, second});
      }
      is_unseeded[first] = false;
    }
  }
  return chains;
}

Chain chain_through(const Survey& survey, const Free& free, int find, const Vec& step,
                    const Vec& step_errors, const Gait& gait) {
  const Links none;
  const Chain out = Follower(survey, free, gait, step, none).from_find(find, step_errors);
  const Vec step_back = -step.norm() * out.step.normalized();
  return Follower(survey, free, gait, step_back, none)
      .from_find(out.members.back().find, step_errors);
}

}  // namespace sortie::layout
