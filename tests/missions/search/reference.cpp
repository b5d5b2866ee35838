#include "tests/missions/search/reference.hpp"

#include <cmath>
#include <numbers>
#include <optional>

#include "kernels/missions/search/belief/sensor_table.hpp"
#include "tests/missions/search/reference_draws.hpp"
#include "tests/support/paper.hpp"

namespace sortie::testing {
namespace {

using paper::Belief;

struct Cell {
  int x = 0, y = 0;
  bool object = false, is_f = false, looked_at = false;
  Belief presence, kind;
  double entropy = 0;  // Of `presence`.
  std::optional<bool> stands_present{}, stands_f{};
};

struct ReferenceSensor {
  double range, peak;
};

class ReferenceMission {
 public:
  ReferenceMission(const Settings& scenario, std::uint64_t seed, std::uint64_t mission,
                   Distances distances)
      : scenario_(scenario), draws_(seed, mission), distances_(distances) {
    const int width = scenario.whole("world.width");
    const int height = scenario.whole("world.height");
    const double prior = scenario.number("world.prior");
    const double class_prior = scenario.number("world.class_prior");
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const Belief presence = Belief::weighing(prior, 1 - prior);
        cells_.push_back({.x = x,
                          .y = y,
                          .object = draws_.of_ground(Purpose::kObjects, x, y) < prior,
                          .is_f = draws_.of_ground(Purpose::kClasses, x, y) < class_prior,
                          .presence = presence,
                          .kind = Belief::weighing(class_prior, 1 - class_prior),
                          .entropy = presence.entropy()});
      }
    }
    const auto [across, up] = draws_.start();
    const Json& start = scenario["vehicle.start"];
    true_x_ = x_ = start.is_null() ? std::floor(across * width) : start[0].get<double>();
    true_y_ = y_ = start.is_null() ? std::floor(up * height) : start[1].get<double>();
  }

  ReferenceOutcome fly() {
    const double max_steps = optional_number(
        "vehicle.max_steps",
        std::ceil(100.0 * static_cast<double>(cells_.size()) / std::min(max_speed_, 1.0)));
    measure();
    sample();
    for (;; sample()) {
      Cell* candidate =
          steps_ == 0 ? nullptr : nearest([&](const Cell& cell) { return is_candidate(cell); });
      const Cell* target = dwelling_at_;
      if (candidate == nullptr && target == nullptr && steps_ > 0) {
        target = choose_target();
        if (target == nullptr) return finish(true);
      }
      if (static_cast<double>(steps_) == max_steps) return finish(false);
      if (candidate != nullptr) {
        classify(*candidate);
      } else {
        if (target != nullptr) move_towards(*target);
        search();
      }
      ++steps_;
    }
  }

 private:
  [[nodiscard]] double optional_number(const char* key, double otherwise) const {
    return scenario_[key].is_null() ? otherwise : scenario_.number(key);
  }
  [[nodiscard]] ReferenceSensor sensor(const std::string& name) const {
    return {scenario_.number(name + ".range"), scenario_.number(name + ".peak_accuracy")};
  }

  [[nodiscard]] double distance(const Cell& cell) const {
    return std::sqrt((cell.x - x_) * (cell.x - x_) + (cell.y - y_) * (cell.y - y_));
  }
  /// From the centre of the cell that the vehicle is in.
  [[nodiscard]] double hop_to(const Cell& cell) const {
    return std::hypot(cell.x - std::floor(x_ + 0.5), cell.y - std::floor(y_ + 0.5));
  }
  [[nodiscard]] double beta(ReferenceSensor sensor, const Cell& cell) const {
    const double away =
        distances_ == Distances::kExact ? distance(cell) : binned(sensor, distance(cell));
    return away == 0 ? sensor.peak : paper::accuracy(away, sensor.range, sensor.peak);
  }
  static double binned(ReferenceSensor sensor, double distance) {
    const double most_squared = std::min(std::nextafter(sensor.range * sensor.range, 0.0), 1.0);
    const DistanceBins bins{.offset = std::ldexp(1.0F, std::ilogb(most_squared) - 6),
                            .count = INT32_MAX};
    return std::sqrt(double{bins.squared_at(bins.of(static_cast<float>(distance * distance)))});
  }
  [[nodiscard]] bool gated(ReferenceSensor sensor, const Cell& cell) const {
    return distance(cell) < sensor.range &&
           paper::accuracy(distance(cell), sensor.range, sensor.peak) >= gate_ * sensor.peak;
  }
  [[nodiscard]] bool reachable(const Cell& cell) const {  // Equation (17).
    const double hop = max_speed_ < 1 ? hop_to(cell) : distance(cell);
    return hop < search_.range && hop <= std::max(max_speed_, 1.0);
  }
  [[nodiscard]] bool open(const Cell& cell) const { return cell.entropy > done_entropy_; }
  [[nodiscard]] double floored_uncertainty() const {
    return std::max(uncertainty_, done_entropy_ / std::numbers::ln2);
  }
  [[nodiscard]] bool unsettled(const Cell& cell) const {  // Equation (8).
    return cell.presence.leans_yes() &&
           cell.kind.entropy() > classify_entropy_ * floored_uncertainty();
  }

  bool pays(Belief belief, double beta) {
    return rules_.try_emplace(beta, beta, lookahead_)
        .first->second.another_look_pays(belief, gamma_ * floored_uncertainty());
  }

  bool is_candidate(const Cell& cell) {  // Conditions (9).
    if (!gated(classify_, cell) || cell.entropy > found_entropy_ || !unsettled(cell)) return false;
    return (done_ && distance(cell) == 0) || pays(cell.kind, beta(classify_, cell));
  }

  template <class Wanted>
  Cell* nearest(const Wanted& wanted) {
    Cell* best = nullptr;
    for (Cell& cell : cells_) {
      if ((best == nullptr || distance(cell) < distance(*best)) && wanted(cell)) best = &cell;
    }
    return best;
  }

  const Cell* choose_target() {  // Equations (17) to (19).
    const Cell* best = nullptr;
    for (const Cell& cell : cells_) {
      if (open(cell) && reachable(cell) &&
          (best == nullptr || cell.entropy > best->entropy * (1 + 1e-12)))
        best = &cell;
    }
    return best != nullptr
               ? best
               : nearest([&](const Cell& cell) { return done_ ? unsettled(cell) : open(cell); });
  }

  void move_towards(const Cell& target) {
    const double length = std::hypot(target.x - true_x_, target.y - true_y_);
    const double share =
        distance(target) < search_.range ? 1 : scenario_.number("vehicle.travel_gain");
    const double move = std::min(share * length, max_speed_);
    true_x_ = move == length ? target.x : true_x_ + (target.x - true_x_) * move / length;
    true_y_ = move == length ? target.y : true_y_ + (target.y - true_y_) * move / length;
    // A slow vehicle that has nearly arrived looks as if it had.
    const double golden = std::fmod(static_cast<double>(steps_) * std::numbers::phi, 1);
    const bool arrived = max_speed_ < 1 && length - move < (0.25 + golden / 2) * max_speed_;
    x_ = arrived ? target.x : true_x_;
    y_ = arrived ? target.y : true_y_;
    if (distances_ == Distances::kAsTabulated) {
      x_ = std::nearbyint(x_ * 0x1p14) * 0x1p-14;
      y_ = std::nearbyint(y_ * 0x1p14) * 0x1p-14;
    }
    out_.metrics["distance"] += move;
  }

  void classify(Cell& cell) {
    const double accuracy = beta(classify_, cell);
    const bool wrong = draws_.of_class_look(class_looks_++) < 1 - accuracy;
    cell.kind = cell.kind.after(cell.is_f != wrong, accuracy);
    if (!is_candidate(cell)) cell.stands_f = cell.kind.leans_yes();
  }

  /// The kernels number their draws by the tiles of 8 × 4 cells that they take, which come in
  /// patches of 4 × 5.
  [[nodiscard]] auto tile_of(const Cell& cell) const {
    const auto first = [&](double place) {
      return std::max(static_cast<int>(std::floor(place) - std::ceil(search_.range)) + 1, 0);
    };
    const int column = cell.x / 8 - first(x_) / 8;
    const int band = cell.y / 4 - first(y_) / 4;
    return std::array{band / 5, column / 4, band, column};
  }

  void search() {
    std::map<std::array<int, 4>, std::int64_t> tiles;
    for (const Cell& cell : cells_) {
      if (distance(cell) < search_.range) tiles[tile_of(cell)] = 0;
    }
    for (auto& [tile, number] : tiles) number = tiles_looked_at_++;

    const bool on_centre = x_ == std::floor(x_) && y_ == std::floor(y_);
    for (Cell& cell : cells_) {
      out_.rounding_decided |= !on_centre && std::abs(distance(cell) - search_.range) < 1e-6;
      if (distance(cell) >= search_.range) continue;
      const bool wrong =
          draws_.of_search_look(tiles[tile_of(cell)], cell.x, cell.y) < 1 - beta(search_, cell);
      cell.presence = cell.presence.after(cell.object != wrong, beta(search_, cell));
      cell.entropy = cell.presence.entropy();
      cell.looked_at = true;
      ++observations_;
    }
    measure();
    dwelling_at_ = nullptr;
    for (Cell& cell : cells_) {
      if (!gated(search_, cell)) continue;
      if (open(cell) && pays(cell.presence, beta(search_, cell))) {
        if (distance(cell) == 0) dwelling_at_ = &cell;
      } else {
        cell.stands_present = cell.presence.leans_yes();
      }
    }
    ++out_.metrics["search_steps"];
  }

  template <class Term>
  [[nodiscard]] double sum(const Term& term) const {
    double total = 0;
    for (const Cell& cell : cells_) total += static_cast<double>(term(cell));
    return total;
  }

  void measure() {  // Equation (7).
    uncertainty_ = sum([](const Cell& cell) { return cell.entropy; }) /
                   (std::numbers::ln2 * static_cast<double>(cells_.size()));
    done_ = sum([&](const Cell& cell) { return open(cell); }) == 0;
  }

  void sample() {
    const double misses = sum([](const Cell& c) { return c.object && c.stands_present == false; });
    const double false_alarms =
        sum([](const Cell& c) { return !c.object && c.stands_present == true; });
    out_.curves.push_back(
        {uncertainty_, misses, false_alarms,
         sum([](const Cell& c) { return c.object && !c.is_f && c.stands_f == true; }),
         sum([](const Cell& c) { return c.object && c.is_f && c.stands_f == false; })});
    out_.metrics["peak_misses"] = std::max(out_.metrics["peak_misses"], misses);
    out_.metrics["peak_false_alarms"] = std::max(out_.metrics["peak_false_alarms"], false_alarms);
  }

  ReferenceOutcome finish(bool completed) {
    auto& metrics = out_.metrics;
    metrics["objects"] = sum([](const Cell& c) { return c.object; });
    metrics["steps"] = static_cast<double>(steps_);
    metrics["classify_steps"] = metrics["steps"] - metrics["search_steps"];
    metrics["observations"] = observations_;
    metrics["completed"] = completed ? 1 : 0;
    metrics["misses"] = sum([](const Cell& c) { return c.object && !c.presence.leans_yes(); });
    metrics["false_alarms"] =
        sum([](const Cell& c) { return !c.object && c.presence.leans_yes(); });
    metrics["misclassified"] = sum([](const Cell& c) {
      return c.object && c.presence.leans_yes() && c.kind.leans_yes() != c.is_f;
    });
    metrics["any_missed"] = std::min(metrics["misses"], 1.0);
    metrics["unsearched_fraction"] =
        sum([](const Cell& c) { return !c.looked_at; }) / static_cast<double>(cells_.size());
    metrics["uncertainty"] = uncertainty_;
    metrics["max_entropy"] = std::ranges::max(cells_, {}, &Cell::entropy).entropy;
    metrics["expected_misses"] =
        sum([](const Cell& c) { return c.presence.leans_yes() ? 0 : c.presence.doubt(); });
    metrics["expected_false_alarms"] =
        sum([](const Cell& c) { return c.presence.leans_yes() ? c.presence.doubt() : 0; });
    return out_;
  }

  const Settings& scenario_;
  ReferenceDraws draws_;
  Distances distances_;
  std::int64_t class_looks_ = 0, tiles_looked_at_ = 0;
  ReferenceSensor search_ = sensor("search_sensor");
  ReferenceSensor classify_ = sensor("classify_sensor");
  double gamma_ = scenario_.number("decision.gamma");
  double gate_ = scenario_.number("decision.gate");
  double found_entropy_ = scenario_.number("decision.found_entropy");
  double classify_entropy_ = scenario_.number("decision.classify_entropy");
  double done_entropy_ = scenario_.number("decision.done_entropy");
  double max_speed_ = optional_number("vehicle.max_speed", 1e300);
  int lookahead_ = scenario_.whole("decision.lookahead");

  std::map<double, paper::DecisionRules> rules_;
  std::vector<Cell> cells_;
  double true_x_ = 0, true_y_ = 0;
  double x_ = 0, y_ = 0;  // Where it looks from.
  double uncertainty_ = 0, observations_ = 0;
  const Cell* dwelling_at_ = nullptr;
  bool done_ = false;
  std::int64_t steps_ = 0;
  ReferenceOutcome out_{.metrics = {{"distance", 0}}, .curves = {}};
};

}  // namespace

ReferenceOutcome fly_reference(const Settings& scenario, std::uint64_t seed, std::uint64_t mission,
                               Distances distances) {
  return ReferenceMission(scenario, seed, mission, distances).fly();
}

}  // namespace sortie::testing
