#include "host/layout/search/lattice_growth.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <map>
#include <queue>
#include <unordered_set>

namespace sortie::layout {
namespace {

// The noise that growth assumes, as shares of the seed's step: of a mine's place, of the warp's
// slope from one step to the next, and of the seed's own two steps.
constexpr double kGrowthPlacement = 0.08;
constexpr double kGrowthWarp = 0.02;
constexpr double kSeedStepError = 0.3;
/// The sine of the least angle between the seed's two steps.
constexpr double kLeastSine = 0.7;
/// A slot is predicted from the members within so many rows and columns.
constexpr int kReach = 3;

class Growth {
 public:
  Growth(const Survey& survey, const Free& free, const std::array<int, 3>& seeds)
      : survey_(survey),
        free_(free),
        step_(survey.finds[seeds[1]] - survey.finds[seeds[0]]),
        row_step_(survey.finds[seeds[2]] - survey.finds[seeds[0]]),
        placement_(std::max(math::square(kGrowthPlacement),
                            math::square(survey.known.position_error) / step_.squaredNorm())) {
    for (int rows = -2 * kReach; rows <= 2 * kReach; ++rows) {
      for (int columns = -2 * kReach; columns <= 2 * kReach; ++columns)
        warp_(rows + 2 * kReach, columns + 2 * kReach) =
            math::square(kGrowthWarp) *
            warp_covariance(offset({rows, columns}).norm() / step_.norm());
    }
    add({{0, 0}, seeds[0]});
    add({{0, 1}, seeds[1]});
    add({{1, 0}, seeds[2]});
    for (const Member& member : members_) bid_around(member);
  }

  std::vector<Member> run() {
    while (!bids_.empty()) {
      const auto [gain, member, serial] = bids_.top();
      bids_.pop();
      if (filled_.contains(member.slot) || serial != latest_bid_[member.slot] ||
          taken_.contains(member.find))
        continue;
      add(member);
      bid_around(member);
    }
    return members_;
  }

 private:
  [[nodiscard]] Vec offset(Slot apart) const {
    return apart.column * step_ + apart.row * row_step_;
  }

  /// Between two slots that are given as offsets from the one to predict, in square steps.
  [[nodiscard]] double covariance(Slot p, Slot q) const {
    return 1 + math::square(kSeedStepError) * (p.row * q.row + p.column * q.column) +
           warp_(p.row - q.row + 2 * kReach, p.column - q.column + 2 * kReach);
  }

  void add(const Member& member) {
    members_.push_back(member);
    filled_[member.slot] = member.find;
    taken_.insert(member.find);
  }

  void bid_around(const Member& member) {
    for (const int rows : {-1, 0, 1}) {
      for (const int columns : {-1, 0, 1}) {
        const Slot slot{.row = member.slot.row + rows, .column = member.slot.column + columns};
        if (!filled_.contains(slot))
          bid(slot, survey_.finds[member.find] + offset({rows, columns}), member.find);
      }
    }
  }

  /// Offers a slot the free find nearest to its prediction, among the neighbours of `beside`.
  void bid(Slot slot, const Vec& guess, int beside) {
    const auto [mean, variance] = krige(slot, guess);
    const int serial = ++latest_bid_[slot];
    int nearest = -1;
    double least = std::numeric_limits<double>::infinity();
    for (const int find : survey_.neighbours[beside]) {
      const double square = (survey_.finds[find] - mean).squaredNorm();
      if (square >= least || !free_[find] || taken_.contains(find)) continue;
      least = square;
      nearest = find;
    }
    if (nearest < 0) return;
    const double gain =
        -least / (2 * variance) - std::log(2 * math::kPi * variance) - survey_.log_clutter[nearest];
    if (gain > 0) bids_.emplace(gain, Member{slot, nearest}, serial);
  }

  /// The mean of a slot's mine, and its variance on each axis.
  [[nodiscard]] std::pair<Vec, double> krige(Slot slot, const Vec& guess) const {
    std::vector<Member> near;
    for (int rows = -kReach; rows <= kReach; ++rows) {
      const auto end = filled_.upper_bound({slot.row + rows, slot.column + kReach});
      for (auto each = filled_.lower_bound({slot.row + rows, slot.column - kReach}); each != end;
           ++each) {
        const int columns = each->first.column - slot.column;
        if (rows * rows + columns * columns <= kReach * kReach + 1)
          near.push_back({{rows, columns}, each->second});
      }
    }
    Eigen::MatrixXd among(near.size(), near.size());
    Eigen::VectorXd between(near.size());
    for (Eigen::Index j = 0; j < between.size(); ++j) {
      between(j) = covariance(near[j].slot, {0, 0});
      for (Eigen::Index i = j; i < between.size(); ++i)
        among(i, j) = covariance(near[i].slot, near[j].slot) + (i == j ? placement_ : 0);
    }
    const Eigen::VectorXd weights = Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>>(among).solve(between);
    Vec mean = guess;
    for (Eigen::Index i = 0; i < weights.size(); ++i)
      mean += weights(i) * (survey_.finds[near[i].find] - guess - offset(near[i].slot));
    return {mean,
            (covariance({0, 0}, {0, 0}) + placement_ - weights.dot(between)) * step_.squaredNorm()};
  }

  const Survey& survey_;
  const Free& free_;
  Vec step_, row_step_;
  double placement_;             // A variance, in square steps.
  Matrix<4 * kReach + 1> warp_;  // The warp's covariance, by the rows and columns apart.
  std::vector<Member> members_;
  std::map<Slot, int> filled_, latest_bid_;
  std::unordered_set<int> taken_;
  std::priority_queue<std::tuple<double, Member, int>> bids_;  // The gain, and the bid's serial.
};

}  // namespace

std::vector<Member> grow_lattice(const Survey& survey, const Free& free, int seed) {
  const std::vector<int>& neighbours = survey.neighbours[seed];
  const auto heading_to = [&](int find) {
    return (survey.finds[find] - survey.finds[seed]).normalized();
  };
  const auto first = std::ranges::find_if(neighbours, [&](int find) { return free[find]; });
  const auto second = std::find_if(first, neighbours.end(), [&](int find) {
    return free[find] && std::abs(left(heading_to(*first)).dot(heading_to(find))) > kLeastSine;
  });
  if (second == neighbours.end()) return {};
  return Growth(survey, free, {seed, *first, *second}).run();
}

}  // namespace sortie::layout
