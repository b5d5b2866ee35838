#include "host/missions/area/planner/lattice_tour.hpp"

#include <algorithm>
#include <array>
#include <random>
#include <ranges>

#include "host/missions/area/planner/tuning.hpp"
#include "host/missions/area/routes/lanes.hpp"
#include "host/missions/area/setting/points.hpp"

namespace sortie::area {
namespace {

constexpr int kNone = -1;
constexpr double kRowsApart = 0.8660254037844386;  // In pitches: √3/2.

/// A line through a point sweeps its hexagon, and gains its prize. Lengths are in pitches.
struct Lattice {
  static constexpr int kBorder =
      3;  // Of points without a prize, so that all others have their neighbours.

  Lattice(const Problem& problem, const Vec& heading, double spacing)
      : pitch(spacing / kRowsApart) {
    const Polyline corners = corners_of(region_of(problem.box));
    const Span along = extent_along(corners, heading);
    const Span aside = extent_along(corners, left(heading));
    const int rows = static_cast<int>((aside.high - aside.low) / spacing) + 1 + 2 * kBorder;
    const int columns = static_cast<int>((along.high - along.low) / pitch) + 2 + 2 * kBorder;
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        const Vec own(along.low + (column - kBorder + 0.5 * (row % 2)) * pitch,
                      aside.low + (row - kBorder + 0.5) * spacing);
        places.emplace_back(from_frame(heading, own) / pitch);
        const bool is_inner =
            std::min({row, column, rows - 1 - row, columns - 1 - column}) >= kBorder;
        prizes.push_back(is_inner ? worth_around(problem, places.back() * pitch) : 0);
      }
    }
    width = columns;
  }

  /// The first six are the nearest, and the last six the next nearest.
  [[nodiscard]] int neighbour(int point, std::uint64_t which) const {
    static constexpr std::array<std::array<int, 2>, 12> kHalfColumnsAndRows{{{2, 0},
                                                                             {-2, 0},
                                                                             {1, 1},
                                                                             {-1, 1},
                                                                             {1, -1},
                                                                             {-1, -1},
                                                                             {0, 2},
                                                                             {0, -2},
                                                                             {3, 1},
                                                                             {-3, 1},
                                                                             {3, -1},
                                                                             {-3, -1}}};
    const auto [halves, rows] = kHalfColumnsAndRows.at(which);
    return point + rows * width + ((halves + point / width % 2) >> 1);
  }

  double pitch;
  int width;
  Polyline places;
  std::vector<double> prizes;

 private:
  [[nodiscard]] double worth_around(const Problem& problem, const Vec& centre) const {
    if (problem.is_barred(centre)) return 0;
    double sum = problem.worth_at(centre);
    for (int sixth = 0; sixth < 6; ++sixth)
      sum += problem.worth_at(centre + 0.38 * pitch * heading_vector(60 * sixth));
    return sum;
  }
};

/// One vehicle's tour. It is annealed for the most prizes, less a price for its length. The price
/// is steered so that the length stays at the budget.
class Tour {
 public:
  Tour(const Problem& problem, const Lattice& lattice, std::optional<Vec> start)
      : problem_(problem),
        lattice_(lattice),
        start_(std::move(start)),
        budget_(problem.setting.fleet.budget / lattice.pitch),
        ranks_(lattice.places.size(), kNone) {
    if (start_) *start_ /= lattice.pitch;
    seed();
  }

  /// Returns its points in their order.
  std::vector<int> anneal(int moves) && {
    constexpr int kStages = 400;
    for (int stage = 0; stage < kStages && price_ > 0; ++stage) {
      temperature_ = price_ * tuning::kFirstTemperature *
                     math::exp(math::log(tuning::kCooling) * stage / kStages);
      for (int move = 0; move < moves / kStages; ++move) try_a_move();
      price_ *= 1 + std::clamp(tuning::kPriceGain * (length_ / budget_ - 1), -0.05, 0.05);
    }
    return std::move(points_);
  }

 private:
  static constexpr int kStart = -2;  // It stands before the first point.

  /// The most appealing points, each followed by the nearest that is left.
  void seed() {
    std::vector<std::pair<double, int>> ranked;
    for (const auto [point, prize] : std::views::enumerate(lattice_.prizes)) {
      const Vec place = lattice_.places[point] * lattice_.pitch;
      if (prize > 0 && problem_.worth_at(place) > 0)
        ranked.emplace_back(prize * problem_.appeal_at(place) / problem_.worth_at(place), point);
    }
    std::ranges::sort(ranked, std::greater());
    points_.assign_range(ranked | std::views::values |
                         std::views::take(static_cast<int>(budget_) + 1));
    if (points_.empty()) return;
    price_ = lattice_.prizes[points_.back()];
    for (int rank = 0; rank < size(); ++rank) {
      const auto from_last = [&](int point) { return step_length(at(rank - 1), point); };
      std::swap(points_[rank],
                *std::ranges::min_element(points_ | std::views::drop(rank), {}, from_last));
      length_ += from_last(points_[rank]);
    }
    renumber(0, size());
  }

  [[nodiscard]] int size() const { return static_cast<int>(points_.size()); }
  [[nodiscard]] int at(int rank) const {
    if (rank >= 0) return rank < size() ? points_[rank] : kNone;
    return rank == -1 && start_ ? kStart : kNone;
  }
  [[nodiscard]] const Vec& place_of(int point) const {
    return point == kStart ? start_.value() : lattice_.places[point];
  }
  void renumber(int first, int end) {
    for (int rank = first; rank < end; ++rank) ranks_[points_[rank]] = rank;
  }

  [[nodiscard]] double step_length(int from, int to) const {
    if (from == kNone || to == kNone) return 0;
    const Vec way = place_of(to) - place_of(from);
    const double length = way.norm();
    double detours = 0;
    for (int part = 1; problem_.has_keep_outs() && length > 1.5 && part < length; ++part)
      detours +=
          only_if(problem_.is_barred((place_of(from) + part / length * way) * lattice_.pitch),
                  tuning::kDetour);
    return length + detours;
  }

  /// The length that a turn wastes, by sweeping the ground inside it twice.
  [[nodiscard]] double turn_loss(int from, int point, int to) const {
    if (from == kNone || point == kNone || to == kNone) return 0;
    const Vec in = place_of(point) - place_of(from);
    const Vec out = place_of(to) - place_of(point);
    const double bend = 1 - in.dot(out) / std::sqrt(in.squaredNorm() * out.squaredNorm() + 1e-30);
    return tuning::kTurnLoss * bend * bend * bend;
  }

  template <class... Points>
  [[nodiscard]] double turn_losses(Points... in_order) const {
    const std::array points{in_order...};
    double sum = 0;
    for (std::size_t turn = 2; turn < points.size(); ++turn)
      sum += turn_loss(points.at(turn - 2), points.at(turn - 1), points.at(turn));
    return sum;
  }

  /// Metropolis's rule. The turns are worked out only if they could decide.
  template <class TurnLoss>
  bool accepts(double prize, double length, const TurnLoss& more_turn_loss) {
    const double price =
        price_ * std::max(1 + tuning::kStiffness * (length_ + length / 2 - budget_) / budget_, 0.1);
    const double margin = prize - price * length - temperature_ * log_of_draw();
    if (margin < -price_ * tuning::kMostTurnGain || margin < price_ * more_turn_loss())
      return false;
    length_ += length;
    return true;
  }

  [[nodiscard]] double log_of_draw() const {
    return math::kLn2 * math::fixed_log2(static_cast<float>((draws_ >> 40) + 1) * 0x1p-24F) /
           math::kOne;
  }

  void try_a_move() {
    draws_ = random_();
    const auto rank = static_cast<int>((draws_ & 0xFFFFFF) * points_.size() >> 24);
    const std::uint64_t which = (draws_ >> 24 & 0xFF) * 22 >> 8;
    const bool is_after = (draws_ >> 32 & 1) == 1;
    if (which >= 18) {
      try_to_drop(rank);
      return;
    }
    const int other = lattice_.neighbour(points_[rank], which % 12);
    if (ranks_[other] != kNone) {
      const auto [first, second] = std::minmax(rank, ranks_[other]);
      if (second - first > 1)
        is_after ? try_to_reverse(first + 1, second) : try_to_reverse(first, second - 1);
    } else if (lattice_.prizes[other] > 0) {
      try_to_add(other, is_after ? rank + 1 : rank);
    }
  }

  /// How much more a tour costs with `point` between two ranks, than going straight from one to the
  /// other.
  [[nodiscard]] double length_of_visit(int before, int point, int after) const {
    return step_length(at(before), point) + step_length(point, at(after)) -
           step_length(at(before), at(after));
  }
  [[nodiscard]] double turns_of_visit(int before, int point, int after) const {
    return turn_losses(at(before - 1), at(before), point, at(after), at(after + 1)) -
           turn_losses(at(before - 1), at(before), at(after), at(after + 1));
  }

  void try_to_add(int point, int rank) {
    if (!accepts(lattice_.prizes[point], length_of_visit(rank - 1, point, rank),
                 [&] { return turns_of_visit(rank - 1, point, rank); }))
      return;
    points_.insert(points_.begin() + rank, point);
    renumber(rank, size());
  }

  void try_to_drop(int rank) {
    const int point = points_[rank];
    if (size() == 1 ||
        !accepts(-lattice_.prizes[point], -length_of_visit(rank - 1, point, rank + 1),
                 [&] { return -turns_of_visit(rank - 1, point, rank + 1); }))
      return;
    points_.erase(points_.begin() + rank);
    ranks_[point] = kNone;
    renumber(rank, size());
  }

  /// The 2-opt move.
  void try_to_reverse(int first, int last) {
    const auto link = [&](int from, int to) { return step_length(at(from), at(to)); };
    const auto turns = [&](int before, int from, int to, int after) {
      return turn_losses(at(before), at(from), at(to), at(after));
    };
    if (!accepts(0,
                 link(first - 1, last) + link(first, last + 1) - link(first - 1, first) -
                     link(last, last + 1),
                 [&] {
                   return turns(first - 2, first - 1, last, last - 1) +
                          turns(first + 1, first, last + 1, last + 2) -
                          turns(first - 2, first - 1, first, first + 1) -
                          turns(last - 1, last, last + 1, last + 2);
                 }))
      return;
    std::reverse(points_.begin() + first, points_.begin() + last + 1);
    renumber(first, last + 1);
  }

  const Problem& problem_;
  const Lattice& lattice_;
  std::optional<Vec> start_;
  double budget_;
  std::vector<int> points_;
  std::vector<int> ranks_;  // Of each point of the lattice in the tour.
  double length_ = 0, price_ = 0, temperature_ = 0;
  std::mt19937_64 random_{1};  // NOLINT(bugprone-random-generator-seed): a plan must be repeatable.
  std::uint64_t draws_ = 0;    // All of one move's.
};

}  // namespace

Lines lattice_tours(const Problem& problem, const Vec& heading, double spacing) {
  const Fleet& fleet = problem.setting.fleet;
  const double points = fleet.budget * kRowsApart / spacing;
  const double lattice_points =
      (problem.box.high - problem.box.low).squaredNorm() / math::square(spacing);
  if (points > tuning::kMostTourPoints || fleet.count * lattice_points > tuning::kMostLatticePoints)
    return {};
  Lattice lattice(problem, heading, spacing);
  Lines lines;
  for (int vehicle = 0; vehicle < fleet.count; ++vehicle) {
    const std::optional<Vec> start =
        problem.starts.empty() ? std::nullopt : std::optional(problem.starts[vehicle]);
    Polyline places(std::from_range, start ? Polyline{*start} : Polyline());
    for (const int point :
         Tour(problem, lattice, start)
             .anneal(static_cast<int>(
                 std::min(tuning::kMovesPerPoint * points, tuning::kMostMoves / fleet.count)))) {
      places.emplace_back(lattice.places[point] * lattice.pitch);
      lattice.prizes[point] *= tuning::kLeftAfterSweep;
    }
    if (places.size() < 2) return {};
    lines.push_back(Line::through(places));
  }
  return lines;
}

}  // namespace sortie::area
