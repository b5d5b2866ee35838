#include "host/search/prepare.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

#include "host/error.hpp"
#include "host/memo.hpp"
#include "host/risk/belief.hpp"
#include "host/risk/risk_table.hpp"
#include "host/search/sensors.hpp"

namespace sortie::search {
namespace {

constexpr int kCurvePoints = 128;
constexpr double kLeastCoarseEntropy = 0x1p-20;  // 256 whole entropy units.

int round_up(int value, int multiple) { return (value + multiple - 1) / multiple * multiple; }

/// A pitch of 2 modulo 4 puts a warp's two strips on different banks of shared memory. In a wide
/// world, 18 modulo 32 also spreads a footprint's rows over the sets of a CPU's cache.
int pitch_for(int width) {
  return width <= 64 ? round_up(width - 2, 4) + 2 : round_up(width - 18, 32) + 18;
}

Layout layout_for(Extent extent, Extent tiles, Disc classify_gate, bool fine_entropy) {
  Layout layout{.pitch = pitch_for(extent.width)};
  const int plane = layout.pitch * extent.height + kMostLanes;
  const int gate_side = 2 * classify_gate.radius + 2;
  layout.marks = plane;
  layout.classes = 2 * plane;
  layout.fine_entropy = fine_entropy ? 3 * plane : 0;
  layout.tiles = (fine_entropy ? 4 : 3) * plane;
  layout.queue_size = layout.tiles + tiles.cells();
  layout.ledger = round_up(layout.queue_size + 1, 2);
  layout.queue = layout.ledger + static_cast<int>(sizeof(Ledger) / sizeof(std::int32_t));
  layout.words =
      round_up(layout.queue + 2 * extent.clip({.right = gate_side, .top = gate_side}).area(), 4);
  return layout;
}

WorldParams prepare_world(const Settings& scenario, Extent extent, Disc classify_gate) {
  const Extent tiles{.width = round_up(extent.width, kTileSide) / kTileSide,
                     .height = round_up(extent.height, kTileSide) / kTileSide};
  const double prior = scenario.number("world.prior");
  const double class_prior = scenario.number("world.class_prior");
  const double done_entropy = scenario.number("decision.done_entropy");
  const bool fine_entropy = done_entropy < kLeastCoarseEntropy;
  const LogOdds certainty = magnitude(to_log_odds(prior));
  const float entropy = quick_entropy(certainty);
  return {.extent = extent,
          .tiles = tiles,
          .layout = layout_for(extent, tiles, classify_gate, fine_entropy),
          .has_object = Chance(prior),
          .is_f = Chance(class_prior),
          .prior = to_log_odds(prior),
          .class_prior = to_log_odds(class_prior) / kLeastEvidence * kLeastEvidence,
          .prior_doubt = mark::doubt(entropy, certainty < certainty_for(done_entropy)),
          .prior_fine_entropy = only_if(fine_entropy, fine_part(entropy))};
}

void check_entropies(const Settings& scenario) {
  const double done = scenario.number("decision.done_entropy");
  const double found = scenario.number("decision.found_entropy");
  if (done > found) {
    throw InputError(
        "decision.done_entropy is {}; give at most decision.found_entropy, which is {}", done,
        found);
  }
  const double prior = scenario.number("world.prior");
  if (prior > 0 && prior < 1 && magnitude(to_log_odds(prior)) >= certainty_for(done)) {
    throw InputError(
        "world.prior is {}, whose entropy of {:.3g} is within decision.done_entropy ({}), so the "
        "mission would end "
        "without searching; lower decision.done_entropy, or give a prior nearer to 0.5",
        prior, entropy_at(std::abs(logit(prior))), done);
  }
}

/// The evidence of every look that passes either sensor's gate.
RiskTable::EvidenceAxis evidence_axis(const SensorParams& search, const SensorParams& classify) {
  const auto weakest = [](const SensorParams& sensor) {
    return sensor.model.look_at(sensor.gate.most_squared).evidence;
  };
  const auto strongest = [](const SensorParams& sensor) {
    return sensor.model.look_at(0.0F).evidence;
  };
  return RiskTable::EvidenceAxis::spanning(
      to_float(std::min(weakest(search), weakest(classify))),
      to_float(std::max(strongest(search), strongest(classify))));
}

DecisionParams prepare_decision(const Settings& scenario, const Params& params, Tables& tables) {
  const double done_entropy = scenario.number("decision.done_entropy");
  const double floor = done_entropy / math::kLn2;  // The least J*.
  const auto most_floors = static_cast<float>(std::max(1 / floor, 1.0));

  DecisionParams decision;
  decision.open_below = certainty_for(done_entropy);
  decision.found_from = std::max(certainty_for(scenario.number("decision.found_entropy")), 1);
  decision.entropy_below = params.world.layout.has_fine_entropy()
                               ? kSaturation + 1
                               : certainty_for(0.99 / kEntropyUnitsPerNat);
  decision.floors_per_entropy_unit =
      static_cast<float>(1 / (done_entropy * kEntropyUnitsPerNat * params.world.extent.cells()));
  decision.least_cost = static_cast<float>(scenario.number("decision.gamma") * floor);
  decision.risk = build_risk_table(
      evidence_axis(params.search_sensor, params.classify_sensor),
      RiskTable::CostAxis::spanning(decision.least_cost, decision.least_cost * most_floors),
      scenario.whole("decision.lookahead"), tables);

  decision.floors = decltype(decision.floors)::spanning(1, most_floors);
  const double least_goal = scenario.number("decision.classify_entropy") * floor;
  static Memo<std::pair<double, int>, std::vector<float>> known;
  decision.unsettled_below = tables.add(*known.get({least_goal, decision.floors.nodes}, [&] {
    std::vector<float> bounds(decision.floors.nodes);
    for (int node = 0; node < decision.floors.nodes; ++node) {
      bounds[node] = to_float(certainty_for(least_goal * decision.floors.value_at(node)));
    }
    return bounds;
  }));
  return decision;
}

CellId start_cell(const Json& start, Extent extent) {
  if (start.is_null()) return kNoCell;
  const auto x = start[0].get<int>();
  const auto y = start[1].get<int>();
  if (x >= extent.width || y >= extent.height) {
    throw InputError("vehicle.start is [{}, {}]; give a cell of the world, from [0, 0] to [{}, {}]",
                     x, y, extent.width - 1, extent.height - 1);
  }
  return cell_id(x, y);
}

VehicleParams prepare_vehicle(const Settings& scenario, Extent extent, Disc footprint) {
  const Json& speed = scenario["vehicle.max_speed"];
  const Json& steps = scenario["vehicle.max_steps"];
  const double max_speed =
      speed.is_null() ? std::numeric_limits<float>::max() : speed.get<double>();
  return {.start = start_cell(scenario["vehicle.start"], extent),
          .travel_gain = scenario.number("vehicle.travel_gain"),
          .max_speed = max_speed,
          .reach = narrowed(footprint, max_speed),
          .max_steps =
              steps.is_null() ? std::int64_t{100} * extent.cells() : steps.get<std::int64_t>()};
}

/// From step 0 to the cap: every step at first, then in geometric progression.
std::vector<std::int64_t> curve_steps(std::int64_t max_steps) {
  std::vector<std::int64_t> steps{0, 1};
  while (steps.back() < max_steps) {
    const auto last = static_cast<double>(steps.back());
    const auto points_left = static_cast<double>(kCurvePoints - steps.size());
    const double next =
        last * math::exp(math::log(static_cast<double>(max_steps) / last) / points_left);
    steps.push_back(std::clamp<std::int64_t>(std::llround(next), steps.back() + 1, max_steps));
  }
  return steps;
}

CurveParams prepare_curves(std::vector<std::int64_t> steps, Extent extent, Tables& tables) {
  const auto points = static_cast<int>(steps.size());
  steps.push_back(-1);
  return {.points = points,
          .steps = tables.add(steps),
          .uncertainty_per_entropy_unit = 1 / (math::kLn2 * kEntropyUnitsPerNat * extent.cells())};
}

}  // namespace

Plan prepare(const Settings& scenario) {
  check_entropies(scenario);
  Plan plan;
  const Extent extent{.width = scenario.whole("world.width"),
                      .height = scenario.whole("world.height")};
  const auto sensor = [&](const std::string& name) {
    return prepare_sensor({.range = scenario.number(name + ".range"),
                           .peak_accuracy = scenario.number(name + ".peak_accuracy"),
                           .gate = scenario.number("decision.gate")},
                          extent, plan.tables);
  };

  Params params;
  params.search_sensor = sensor("search_sensor");
  params.classify_sensor = sensor("classify_sensor");
  params.world = prepare_world(scenario, extent, params.classify_sensor.gate);
  params.vehicle = prepare_vehicle(scenario, extent, params.search_sensor.footprint);
  params.decision = prepare_decision(scenario, params, plan.tables);
  plan.curve_x = curve_steps(params.vehicle.max_steps);
  params.curves = prepare_curves(plan.curve_x, extent, plan.tables);
  plan.kernel = Kernel{params};
  return plan;
}

}  // namespace sortie::search
