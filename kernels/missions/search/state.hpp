#pragma once

#include <cassert>
#include <concepts>
#include <cstdint>

#include "kernels/core/fixed_sum.hpp"
#include "kernels/missions/search/world.hpp"

namespace sortie::search {

struct Vehicle {
  Point position;
  Place place;                  // Where it looks from.
  CellId classified = kNoCell;  // By its last step, unless that was a search step.
  std::int64_t class_looks = 0;
  CellId most_uncertain = kNoCell;  // Of the open cells within one move, as of its last look.
  bool dwelling = true;             // It skips its next move.
  bool open_in_sight = false;       // Its last look's box holds an open cell.

  SORTIE_INLINE void jump_to(Point point) {
    position = point;
    place = Place::at(point);
    classified = kNoCell;
  }
};

/// How uncertain the search still is, kept up to date by differences, and what follows from that.
struct Uncertainty {
  FixedSum entropy;
  int open_cells = 0;
  float cost = 0;               // Of a look: γ·J*.
  LogOdds unsettled_below = 0;  // H_c > H_d while |ℓ_c| is below this.

  [[nodiscard]] SORTIE_INLINE bool done() const { return open_cells == 0; }
};

/// The cells that may be classified from here, nearest first.
struct ClassifyQueue {
  int next = 0, size = 0;

  [[nodiscard]] SORTIE_INLINE bool is_empty() const { return next == size; }
};

struct Clock {
  std::int64_t steps = 0;
  int samples = 0;
};

/// All that a mission keeps outside its workspace. Every member of the team holds the same copy.
struct State {
  bool started = false;
  Vehicle vehicle;
  Uncertainty uncertainty;
  ClassifyQueue queue;
  Clock clock;
};

/// A whole number below `count`, from a draw.
SORTIE_INLINE int random_index(std::uint32_t draw, int count) {
  assert(count > 0);
  return as_signed(high_half(full_product(draw, as_unsigned(count))));
}

SORTIE_INLINE CellId random_cell_in(Box box, const PhiloxBlock<std::uint32_t>& draws) {
  return cell_id(box.left + random_index(draws.a, box.width()),
                 box.bottom + random_index(draws.b, box.height()));
}

/// A search in flight, as the parts of a step see it.
template <class Mission>
concept SearchMission = LaneTeam<typename Mission::Team> &&
                        requires(const Mission& mission, Task task, CellId cell, Box box) {
                          { mission.params } -> std::convertible_to<const Params&>;
                          { mission.state } -> std::convertible_to<State&>;
                          {
                            mission.world
                          } -> std::convertible_to<const World<typename Mission::Team>&>;
                          {
                            mission.own(box)
                          } -> std::same_as<Box>;  // The part that is this vehicle's to search.
                          {
                            mission.outcome(task, cell, true, 0)
                          } -> std::same_as<LogOdds>;  // The sensor.
                          {
                            mission.bounds(task, cell)
                          } -> std::same_as<Bounds>;  // The stopping rule.
                          { mission.present_above() } -> std::same_as<LogOdds>;
                        };

/// The SearchMission of the paper: one prior, one vehicle, and the sensors of equation (2).
template <LaneTeam AnyTeam>
struct UniformSearch {
  using Team = AnyTeam;
  using Int = Team::Int;
  using Float = Team::Float;
  using Mask = Team::Mask;
  using Strip = sortie::Strip<Team>;
  static constexpr bool kIsGeneral = false;

  const Team& team;
  const Params& params;
  const WorkItem& item;
  World<Team> world;
  State& state;

  /// Calls `write(counters)` on one member.
  template <class Write>
  SORTIE_INLINE void record(const Write& write) const {
    team.once([&]() SORTIE_LAMBDA { write(world.counters()); });
  }

  [[nodiscard]] SORTIE_INLINE Box box_of(Disc disc) const {
    return params.world.extent.around(state.vehicle.place, disc.radius);
  }

  /// The part of a box that is this vehicle's to search.
  SORTIE_INLINE static Box own(Box box) { return box; }
  SORTIE_INLINE static Mask own(Mask cells, const Strip& /*strip*/, int /*y*/) { return cells; }

  /// Any cell that is this vehicle's to search, each as likely as any other.
  [[nodiscard]] SORTIE_INLINE CellId random_cell(Purpose purpose, std::int64_t step) const {
    return random_cell_in(params.world.extent.box(),
                          world.draws().block(purpose, step, std::uint32_t{0}));
  }

  [[nodiscard]] SORTIE_INLINE bool has_come_to_classify(CellId cell) const {
    return state.vehicle.place == Place::on(cell);
  }

  /// The belief above which a cell is declared present.
  SORTIE_INLINE static LogOdds present_above() { return 0; }

  /// The log-likelihood ratio of one look at a cell in range.
  [[nodiscard]] SORTIE_INLINE LogOdds outcome(Task task, CellId cell, bool truth,
                                              std::int32_t draw) const {
    return look_at(task, cell).outcome(truth, draw);
  }

  [[nodiscard]] SORTIE_INLINE Bounds bounds(Task task, CellId cell) const {
    return params.decision.risk.at(item.tables, look_at(task, cell).evidence,
                                   state.uncertainty.cost);
  }

  [[nodiscard]] SORTIE_INLINE float distance_squared(CellId cell) const {
    return state.vehicle.place.distance_squared(x_of(cell), y_of(cell));
  }

  [[nodiscard]] SORTIE_INLINE Look<std::int32_t> look_at(Task task, CellId cell) const {
    const Place& place = state.vehicle.place;
    const Stencil& stencil = params.sensor(task).stencil;
    if (!stencil.tabulated || !place.on_centre())
      return params.sensor(task).model.look_at(distance_squared(cell));
    const int index = stencil.index(place, x_of(cell), y_of(cell));
    return {.evidence = stencil.evidence.in(item.tables)[index],
            .error_below = stencil.error_below.in(item.tables)[index]};
  }
};

}  // namespace sortie::search
