#pragma once

// The search sensor's look at its whole footprint: the loop where a campaign spends its time.

#include <cstdint>

#include "kernels/search/uncertainty.hpp"

namespace sortie::search {

/// What the lanes count during one look.
template <class Int>
struct LookCounts {
  Int observations = 0;
  Int found_before = 0, found_after = 0;  // Objects that are believed present.
};

/// Bayes' rule for the cells of one strip.
template <class Mission>
class StripUpdate {
 public:
  using Team = Mission::Team;
  using Int = Mission::Int;
  using Mask = Mission::Mask;

  SORTIE_INLINE StripUpdate(const Mission& mission, const Mission::Strip& strip,
                            LookCounts<Int>& counts)
      : draws_(mission.world.strip_draws(Purpose::kSearchLook, mission.state.clock.steps, strip)),
        live_(strip.live),
        beliefs_(mission.world.belief(strip.x, strip.y)),
        layout_(mission.params.world.layout),
        present_above_(mission.present_above()),
        counts_(counts) {}

  /// Rows must come in order. `sense(truth, draw)` gives the look's log-likelihood ratio.
  template <class Sense>
  SORTIE_INLINE void take(int row, Mask in_range, const Sense& sense) {
    const Int marked = Team::load(beliefs_ + layout_.marks);
    const Mask object = mark::has_object(marked);
    Mask seen = live_ && in_range;
    Mask visible = object;
    if constexpr (Mission::kIsReal) {
      const Int site = Team::load(beliefs_ + layout_.sites);
      seen = seen && site::is_inside(site);
      visible = site::is_visible(site);
    }
    const Int before = Team::load(beliefs_);
    const Int belief = after_look(before, only_if(seen, sense(visible, draws_[row])));
    Team::store(beliefs_, belief);
    Team::store(beliefs_ + layout_.marks, marked | only_if(seen, Int(mark::kLookedAt)));
    counts_.observations = count_if(counts_.observations, seen);
    counts_.found_before = count_if(counts_.found_before, object && before > present_above_);
    counts_.found_after = count_if(counts_.found_after, object && belief > present_above_);
    any_marks_ = any_marks_ | marked;
    least_certainty_ = lesser(least_certainty_, magnitude(belief));
    beliefs_ += layout_.pitch;
  }

  SORTIE_INLINE void take(int row, Look<Int> look) {
    take(row, look.evidence > 0,
         [&](Mask truth, Int draw) SORTIE_LAMBDA { return look.outcome(truth, draw); });
  }

  /// False where every cell's entropy rounded to nothing before the look, and still does.
  [[nodiscard]] SORTIE_INLINE bool may_change_entropy(LogOdds entropy_below) const {
    return any_lane(live_ && ((any_marks_ & mark::kDoubt) > 0 || least_certainty_ < entropy_below));
  }

 private:
  EightDraws<typename Team::Word> draws_;
  Mask live_;
  LogOdds* beliefs_;
  Layout layout_;
  LogOdds present_above_;
  LookCounts<Int>& counts_;
  Int any_marks_ = 0;
  Int least_certainty_ = kSaturation;
};

template <class Mission>
SORTIE_INLINE void sense_by_equation_2(const Mission& mission, const typename Mission::Strip& strip,
                                       StripUpdate<Mission>& update) {
  using Int = Mission::Int;
  const SensorParams& sensor = mission.params.search_sensor;
  const Place place = mission.state.vehicle.place;
  if (sensor.stencil.tabulated && place.on_centre()) {
    const int pitch = sensor.stencil.pitch;
    const int first = sensor.stencil.index(place, strip.x, strip.y);
    const std::int32_t* evidence = sensor.stencil.evidence.in(mission.flight.tables) + first;
    const std::int32_t* error_below = sensor.stencil.error_below.in(mission.flight.tables) + first;
    strip.for_each_row([&](int row) SORTIE_LAMBDA {
      update.take(row, {.evidence = mission.team.load(evidence),
                        .error_below = mission.team.load(error_below)});
      evidence += pitch;
      error_below += pitch;
    });
    return;
  }
  strip.for_each_row(
      [&](int row) SORTIE_LAMBDA {
        const auto distance_squared = place.distance_squared(strip.column, strip.y + row);
        Look<Int> look = sensor.model.look_at(distance_squared);
        look.evidence = only_if(distance_squared <= sensor.footprint.most_squared, look.evidence);
        return look;
      },
      [&](int row, Look<Int> look) SORTIE_LAMBDA { update.take(row, look); });
}

/// `sense(strip, update)` passes each row of a strip to the update.
template <class Mission, class Sense>
SORTIE_TEAM_FN void look(const Mission& mission, const Sense& sense) {
  const Box box = mission.box_of(mission.params.search_sensor.footprint);
  mission.world.touch(box, tile::kLookedAt);

  LookCounts<typename Mission::Int> counts;
  EntropyChange<Mission> change;
  mission.team.for_each_strip(box, [&](const Mission::Strip& strip) SORTIE_LAMBDA {
    StripUpdate<Mission> update(mission, strip, counts);
    sense(strip, update);
    if (update.may_change_entropy(mission.params.decision.entropy_below))
      change.refresh(mission, strip);
  });
  const int looks = mission.team.sum(counts.observations);
  const int found = mission.team.sum(counts.found_after - counts.found_before);
  mission.record([&](Ledger& ledger) SORTIE_LAMBDA {
    ++ledger.search_steps;
    ledger.observations += looks;
    ledger.found += found;
  });
  change.apply(mission);
}

template <class Mission>
SORTIE_INLINE void look(const Mission& mission) {
  look(mission, [&](const Mission::Strip& strip, StripUpdate<Mission>& update)
                    SORTIE_LAMBDA { sense_by_equation_2(mission, strip, update); });
}

}  // namespace sortie::search
