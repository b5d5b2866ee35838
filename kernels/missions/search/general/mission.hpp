#pragma once

// A search with any priors, sensors, rule and fleet, as one of its vehicles sees it.

#include <cassert>
#include <cstdint>

#include "kernels/missions/search/general/params.hpp"
#include "kernels/missions/search/state.hpp"

namespace sortie::search {

struct Destination {
  CellId target = kNoCell;
  Point goal;  // Where the vehicle means to look at the target from.
};

/// What a policy remembers of one vehicle.
struct PolicyState {
  Destination destination;
  std::array<std::uint64_t, 2> members{};  // The bytes of the policy's own object.
  bool resting = false;
};

/// Where a vehicle's part of the State waits while another takes its turn.
struct VehicleState {
  Vehicle vehicle;
  ClassifyQueue queue;
  PolicyState policy_state;
};

struct GeneralState : State {
  PolicyState policy_state;
  bool busy = false;  // Some vehicle acted in the last round.
};

/// The last index below `count` that passes `test`, which holds from 0 up to some index.
template <class Test>
SORTIE_INLINE int last_where(int count, const Test& test) {
  assert(count > 0);
  int passes = 0;
  for (int fails = count; fails - passes > 1;) {
    const int middle = passes + (fails - passes) / 2;
    if (test(middle)) {
      passes = middle;
    } else {
      fails = middle;
    }
  }
  return passes;
}

template <LaneTeam Team>
struct GeneralSearch : UniformSearch<Team> {
  using Uniform = UniformSearch<Team>;
  static constexpr bool kIsGeneral = true;

  const GeneralParams& general;
  PolicyState& policy_state;
  int vehicle_index;
  Sector sector;

  SORTIE_INLINE GeneralSearch(const Team& team, const GeneralParams& params, const WorkItem& item,
                              GeneralState& state, int vehicle)
      : Uniform{team, params, item, World<Team>(team, params.world, item, vehicle), state},
        general(params),
        policy_state(state.policy_state),
        vehicle_index(vehicle),
        sector(params.sectors.in(item.tables)[vehicle]) {}

  [[nodiscard]] SORTIE_INLINE Box own(Box box) const { return sector.own(box); }
  [[nodiscard]] SORTIE_INLINE Team::Mask own(Team::Mask cells, const Strip<Team>& strip,
                                             int y) const {
    const bool is_own_row = y >= sector.box.bottom && y < sector.box.top;
    return cells && strip.column >= sector.box.left &&
           strip.column < only_if(is_own_row, sector.box.right);
  }
  [[nodiscard]] SORTIE_INLINE LogOdds present_above() const { return general.present_above; }
  [[nodiscard]] SORTIE_INLINE Point position() const { return this->state.vehicle.position; }

  /// Of the fleet's budget, in cells.
  [[nodiscard]] SORTIE_INLINE double distance_left() const {
    constexpr double kRounding = 1e-12;
    const double budget = general.vehicle.max_metres / general.world.cell_size;
    const double left = budget - this->world.counters().distance;
    return left > kRounding * budget ? left : 0;
  }

  [[nodiscard]] SORTIE_INLINE CellId random_cell(Purpose purpose, std::int64_t step) const {
    const auto draws = this->world.draws().block(purpose, step, std::uint32_t{0});
    if (sector.runs == 0) return random_cell_in(sector.box, draws);
    const int index = random_index(draws.a, sector.cells);
    const CellRun* runs = general.runs.in(this->item.tables) + sector.first_run;
    const CellRun run = runs[last_where(
        sector.runs, [&](int each) SORTIE_LAMBDA { return runs[each].cells_before <= index; })];
    return run.first + (index - run.cells_before);
  }

  [[nodiscard]] SORTIE_INLINE bool has_come_to_classify(CellId cell) const {
    constexpr float kRounding = 1e-4F;
    const auto standoff = static_cast<float>(general.sensor_for(Task::kClassify).standoff);
    if (standoff == 0) return Uniform::has_come_to_classify(cell);
    return ::fabsf(square_root(this->distance_squared(cell)) - standoff) <=
           kRounding * (1 + standoff);
  }

  /// Whether a look from here says enough about a cell in range to be worth repeating.
  [[nodiscard]] SORTIE_INLINE bool informs(Task task, CellId cell) const {
    const GeneralSensor& sensor = general.sensor_for(task);
    return !sensor.is_tabulated ||
           sensor.looks.informs_at(this->item.tables, this->distance_squared(cell));
  }

  [[nodiscard]] SORTIE_INLINE LogOdds outcome(Task task, CellId cell, bool truth,
                                              std::int32_t draw) const {
    const GeneralSensor& sensor = general.sensor_for(task);
    if (!sensor.is_tabulated) return Uniform::outcome(task, cell, truth, draw);
    return sensor.looks.outcome(this->item.tables, this->distance_squared(cell), truth, draw);
  }

  [[nodiscard]] SORTIE_INLINE Bounds bounds(Task task, CellId cell) const {
    const GeneralSensor& sensor = general.sensor_for(task);
    if (!sensor.is_tabulated) return Uniform::bounds(task, cell);
    if (!informs(task, cell)) return {};
    const auto [lower, upper] = sensor.rule.at(this->item.tables, this->distance_squared(cell),
                                               this->state.uncertainty.cost);
    const float origin = general.rule_ignores_prior ? to_float(prior_of(task, cell)) : 0;
    return {.lower = origin + lower, .upper = origin + upper};
  }

  [[nodiscard]] SORTIE_INLINE LogOdds prior_of(Task task, CellId cell) const {
    if (task == Task::kClassify) return general.world.class_prior;
    return *general.ground.at(this->item, general.ground.prior, x_of(cell), y_of(cell));
  }

  /// That a row's cells hold an object, given that they hold none that can be detected.
  [[nodiscard]] SORTIE_INLINE Team::Float hidden_chance(const Strip<Team>& strip, int y) const {
    return only_if(site::is_inside(Team::load(this->world.sites(strip.x, y))),
                   float_from_bits(Team::load(
                       general.ground.at(this->item, general.ground.hidden, strip.x, y))));
  }
};

}  // namespace sortie::search
