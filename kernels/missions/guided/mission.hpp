#pragma once

// One guided search from start to end. The guide sees the finds alone; the truth is for the score.

#include "kernels/missions/guided/guide.hpp"
#include "kernels/missions/search/decide.hpp"
#include "kernels/missions/search/fleet/travel.hpp"
#include "kernels/missions/search/look.hpp"
#include "kernels/missions/search/policies/route.hpp"

namespace sortie::guided {

struct MissionMemory {
  SORTIE_INLINE MissionMemory(Arena& arena, const Kernel& kernel)
      : world(arena.take<std::byte>(kernel.search.world.layout.bytes)),
        area(arena.take<Area>(1)),
        field(arena, kernel.capacity, kernel.most_mines),
        guide(arena, kernel.capacity) {}

  std::byte* world;  // It comes first, where a search::World looks for it.
  Area* area;
  minefield::FieldMemory field;
  GuideMemory guide;
};

template <TileTeam Team>
SORTIE_OUTLINED search::Score score_of(const Search<Team>& mission) {
  return search::final_score(mission);
}

template <TileTeam Team>
SORTIE_OUTLINED void lay_area(const Team& team, const Kernel& kernel, const WorkItem& item,
                              const MissionMemory& memory) {
  const Draws draws(*item.key, item.first_mission);
  lay_field(team, kernel.field, minefield::Values(kernel.field, draws), draws, memory.field);
  team.once([&]()
                SORTIE_LAMBDA { outline_area(kernel.search, *memory.field.field, *memory.area); });
}

template <TileTeam Team>
class Mission {
 public:
  SORTIE_INLINE Mission(const Team& team, const Kernel& kernel, const WorkItem& item,
                        const MissionMemory& memory, Kernel::State& state)
      : kernel_(kernel),
        memory_(memory),
        area_(*memory.area),
        state_(state),
        search_(team, area_.params, item, state.search),
        guide_(search_, area_, kernel, memory.guide, state.steering) {}

  SORTIE_INLINE bool advance() {
    if (state_.phase != Phase::kFit) return fly();
    if (advance_blind(search_.team, memory_.guide.fitting, memory_.guide.blind, state_.blind))
      end_fit();
    return false;
  }

 private:
  using Phase = Kernel::State::Phase;
  using Action = search::Action;
  static constexpr int kMilestones = 3;

  SORTIE_INLINE void report(Metric metric, double value) const {
    search_.team.once([&]()
                          SORTIE_LAMBDA { MetricRow<Metric>(search_.item, 0).set(metric, value); });
  }
  [[nodiscard]] SORTIE_INLINE search::FoundCurve curve() const {
    return {.first = search_.item.curves, .stride = 1};
  }
  [[nodiscard]] SORTIE_INLINE search::Vehicle& vehicle() const { return state_.search.vehicle; }

  SORTIE_INLINE bool fly() {
    if (state_.phase == Phase::kLay) begin_survey();
    return fly_slice(
        search_, [&]() SORTIE_LAMBDA { return step(); },
        [&](search::Progress end) SORTIE_LAMBDA { finish(end); });
  }

  SORTIE_INLINE void begin_survey() {
    search_.team.for_each_index(kMetricCount<Kernel>, [&](int metric) SORTIE_LAMBDA {
      search_.item.metrics[metric] = kAbsent;
    });
    lay_ground(search_);
    bury_mines(search_, area_, memory_.field, kernel_.scattered_fraction);
    if (area_.window.area() > 0) vehicle().jump_to(lanes_over(area_.window).corner(0));
    state_.phase = Phase::kSurvey;
  }

  [[nodiscard]] SORTIE_INLINE ParallelLanes lanes_over(Box box) const {
    return {box, state_.sweeping.first_corner, kernel_.lane_spacing};
  }
  [[nodiscard]] SORTIE_INLINE Action sweep(Box box) const {
    return box.area() == 0 ? Action{}
                           : follow(lanes_over(box), state_.sweeping.next_corner,
                                    vehicle().position, kernel_.stride);
  }

  [[nodiscard]] SORTIE_INLINE bool is_off_its_lane() const {
    return state_.sweeping.parts_begun > 0 && state_.sweeping.next_corner > 0 &&
           vehicle().position != state_.sweeping.left_off_at;
  }

  /// The sweep goes on from where the guide last called it away.
  [[nodiscard]] SORTIE_INLINE Action sweep_the_rest() const {
    Sweeping& sweeping = state_.sweeping;
    if (is_off_its_lane()) return Action::search(sweeping.left_off_at, area_.params.policy.cruise);
    for (int tries = 0; tries <= Area::kParts; ++tries) {
      const Action action =
          sweeping.parts_begun == 0 ? Action{} : sweep(area_.part(sweeping.parts_begun - 1));
      if (action.activity != search::Activity::kRest) return action;
      if (kernel_.sweeps_once && sweeping.parts_begun == Area::kParts) break;
      sweeping.next_corner = 0;
      sweeping.first_corner =
          FirstCorner::nearest_to(vehicle().position.point(), area_.part(sweeping.parts_begun++));
    }
    return {};
  }

  SORTIE_INLINE search::Progress step() {
    const bool surveying = state_.phase == Phase::kSurvey;
    Action action = Action::stay(search::PolicyView(search_));
    bool sweeps = false;
    if (!vehicle().dwelling) action = surveying ? sweep(area_.window) : next_action(guide_);
    if (action.activity == search::Activity::kRest) {
      if (surveying) return end_survey();
      sweeps = !is_off_its_lane();
      action = sweep_the_rest();
      if (action.activity == search::Activity::kRest || state_.search.uncertainty.done())
        return search::Progress::kComplete;
    }
    if (surveying) {
      state_.search.effort.distance +=
          search::as_length(head_for(vehicle(), action.target, 1, action.speed, action.margin));
    } else if (!travel(search_, action, curve())) {
      return search::Progress::kOutOfBudget;
    }
    if (sweeps) state_.sweeping.left_off_at = vehicle().position;
    search::look(search_);
    ++state_.search.clock.steps;
    decide();
    if (surveying) return search::Progress::kFlying;
    note_milestones();
    return fit_if_due();
  }

  /// The vehicle dwells while a look pays at a cell whose belief has risen. If it then believes the
  /// cell present, that is a find.
  SORTIE_INLINE void decide() {
    const search::Disc footprint = area_.params.search_sensor.footprint;
    vehicle().dwelling = false;
    const Team& team = search_.team;
    const search::Place place = vehicle().place;
    team.for_each_tile(
        tiles_under(search_.box_of(footprint, place)), [&](TileIndex index) SORTIE_LAMBDA {
          const auto& tile = search_.world.tile(index);
          Bits risen = ~tile.listed &
                       team.bits(team.load_tile(tile.belief.data()) > area_.params.world.prior &&
                                 place.distances_squared(team, index) <= footprint.most_squared);
          for (; risen != 0; risen &= risen - 1) {
            const int lane = lowest_bit(risen);
            if (undecided(search_, place, index.x(lane), index.y(lane))) {
              vehicle().dwelling = true;
            } else if (has_lane(tile.marks.present, lane)) {
              list_find(search::cell_id(index.x(lane), index.y(lane)));
            }
          }
        });
  }

  SORTIE_INLINE void list_find(search::CellId cell) {
    const bool has_room = state_.finds < kernel_.capacity.points;
    search_.team.once([&]() SORTIE_LAMBDA {
      search_.world.tile_of(search::x_of(cell), search::y_of(cell)).listed |=
          1U << lane_of(search::x_of(cell), search::y_of(cell));
      if (has_room) memory_.guide.finds[state_.finds] = area_.in_metres(search::centre_of(cell));
    });
    if (!has_room) return;
    ++state_.finds;
    take_find(guide_);
  }

  SORTIE_INLINE search::Progress end_survey() {
    const int misses_before = score_of(search_).misses;
    close_window(search_, area_.window);
    const search::Score rest = score_of(search_);
    report(Metric::kSurveyDistance, static_cast<double>(state_.search.effort.distance) /
                                        search::kLengthUnits * area_.params.world.cell_size);
    report(Metric::kSurveyFinds, state_.finds);
    report(Metric::kSurveyMisses, misses_before - rest.misses);
    state_.search.effort = {};
    state_.survey_steps = state_.search.clock.steps;
    state_.mines = rest.objects;
    state_.found_in_survey = rest.objects - rest.misses;
    state_.phase = Phase::kSearch;
    note_milestones();
    return fit_if_due();
  }

  SORTIE_INLINE void end_fit() {
    guide_.end_fit();
    if (state_.fits == 1) report(Metric::kSaidPattern, state_.steering.has_pattern ? 1 : 0);
    state_.phase = Phase::kSearch;
  }

  /// A fit is due after the survey, and whenever the finds have grown by half, or doubled once
  /// there is a pattern. So all the fits together cost a few times the last one.
  SORTIE_INLINE search::Progress fit_if_due() {
    constexpr int kLeastNewFinds = 5;  // Fewer would hardly change a fit.
    const int due =
        state_.finds_fitted +
        max(state_.finds_fitted / (state_.steering.has_pattern ? 1 : 2), int{kLeastNewFinds});
    if (!kernel_.is_guided || (state_.fits > 0 && state_.finds < due))
      return search::Progress::kFlying;
    guide_.begin_fit(state_.blind, state_.finds, state_.fits++ == 0 && area_.window.area() > 0);
    state_.finds_fitted = state_.finds;
    state_.phase = Phase::kFit;
    return search::Progress::kPaused;
  }

  SORTIE_INLINE void report_milestone(double distance, bool reached) {
    const int index = state_.milestones++;
    report(static_cast<Metric>(static_cast<int>(Metric::kDistanceTo50) + index), distance);
    report(static_cast<Metric>(static_cast<int>(Metric::kReached50) + index), reached ? 1 : 0);
  }

  SORTIE_INLINE void note_milestones() {
    const std::array<int, kMilestones> percents{50, 90, 95};
    const int found = state_.found_in_survey + state_.search.effort.found;
    while (state_.mines > 0 && state_.milestones < kMilestones &&
           100 * found >= percents[state_.milestones] * state_.mines)
      report_milestone(metres_flown(search_), true);
  }

  SORTIE_INLINE void finish(search::Progress end) {
    const search::Score score = score_of(search_);
    const search::VehicleParams& limits = area_.params.vehicle;
    while (state_.mines > 0 && state_.milestones < kMilestones)
      report_milestone(kernel_.sweeps_once ? metres_flown(search_) : limits.max_metres, false);
    curve().finish(search_, state_.search.effort.distance_samples, score.objects,
                   state_.found_in_survey);
    const double cells = area_.params.world.cells - area_.window.area();
    search_.team.once([&]() SORTIE_LAMBDA {
      const MetricRow<Metric> row(search_.item, 0);
      row.set(Metric::kObjects, score.objects);
      row.set(Metric::kDistance, metres_flown(search_));
      row.set(Metric::kSeconds,
              static_cast<double>(state_.search.clock.steps - state_.survey_steps) *
                  limits.step_seconds);
      row.set(Metric::kObservations, state_.search.effort.observations);
      row.set(Metric::kCompleted, end == search::Progress::kComplete);
      row.set(Metric::kMisses, score.misses);
      row.set(Metric::kFalseAlarms, score.false_alarms);
      row.set(Metric::kAnyMissed, score.misses > 0);
      row.set(Metric::kUnsearchedFraction, (cells - score.looked_at) / max(cells, 1.0));
      row.set(Metric::kExpectedMisses, score.expected_misses);
      row.set(Metric::kExpectedFalseAlarms, score.expected_false_alarms);
      row.set(Metric::kFits, state_.fits);
    });
  }

  const Kernel& kernel_;
  const MissionMemory& memory_;
  const Area& area_;
  Kernel::State& state_;
  Search<Team> search_;
  Guide<Team> guide_;
};

template <TileTeam Team>
SORTIE_TEAM_FN bool Kernel::advance(const Team& team, const WorkItem& item, State& state) const {
  const auto memory = memory_in<MissionMemory>(item.workspace, *this);
  if (state.phase == State::Phase::kLay) lay_area(team, *this, item, memory);
  return Mission<Team>(team, *this, item, memory, state).advance();
}

}  // namespace sortie::guided
