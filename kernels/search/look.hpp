#pragma once

// The search sensor's look at its whole footprint: the loop where a campaign spends its time.

#include <cstdint>

#include "kernels/search/uncertainty.hpp"

namespace sortie::search {

/// Bayes' rule for the cells of one strip.
template <class Team>
class StripUpdate {
 public:
  using Int = Team::Int;

  SORTIE_INLINE StripUpdate(const Mission<Team>& mission, const Strip<Team>& strip,
                            Int& observations)
      : draws_(mission.world.strip_draws(Purpose::kSearchLook, mission.state.clock.steps, strip)),
        live_(strip.live),
        beliefs_(mission.world.belief(strip.x, strip.y)),
        marks_(mission.world.marks(strip.x, strip.y)),
        pitch_(mission.params.world.layout.pitch),
        observations_(observations) {}

  /// Rows must come in order.
  SORTIE_INLINE void take(int row, Look<Int> look) {
    const Int evidence = only_if(live_, look.evidence);
    const auto seen = evidence > 0;
    const Int marked = Team::load(marks_);
    const Int belief = after_look(Team::load(beliefs_),
                                  look.says_yes(mark::has_object(marked), draws_[row]), evidence);
    Team::store(beliefs_, belief);
    Team::store(marks_, marked | only_if(seen, Int(mark::kLookedAt)));
    observations_ = count_if(observations_, seen);
    any_marks_ = any_marks_ | marked;
    least_certainty_ = lesser(least_certainty_, magnitude(belief));
    beliefs_ += pitch_;
    marks_ += pitch_;
  }

  /// False where every cell's entropy rounded to nothing before the look, and still does.
  [[nodiscard]] SORTIE_INLINE bool may_change_entropy(LogOdds entropy_below) const {
    return any_lane(live_ && ((any_marks_ & mark::kDoubt) > 0 || least_certainty_ < entropy_below));
  }

 private:
  EightDraws<typename Team::Word> draws_;
  Team::Mask live_;
  LogOdds* beliefs_;
  std::int32_t* marks_;
  int pitch_;
  Int& observations_;
  Int any_marks_ = 0;
  Int least_certainty_ = kSaturation;
};

template <class Team>
SORTIE_TEAM_FN void look(const Mission<Team>& mission) {
  using Int = Team::Int;
  const SensorParams& sensor = mission.params.search_sensor;
  const Place place = mission.state.vehicle.place;
  const Box box = mission.box_of(sensor.footprint);
  const bool tabulated = sensor.stencil.tabulated && place.on_centre();
  mission.world.touch(box, tile::kLookedAt);

  Int observations = 0;
  EntropyChange<Team> change;
  mission.team.for_each_strip(box, [&](const Strip<Team>& strip) SORTIE_LAMBDA {
    StripUpdate<Team> update(mission, strip, observations);
    if (tabulated) {
      const int pitch = sensor.stencil.pitch;
      const int first = sensor.stencil.index(place, strip.x, strip.y);
      const std::int32_t* evidence = sensor.stencil.evidence.in(mission.flight.tables) + first;
      const std::int32_t* error_below =
          sensor.stencil.error_below.in(mission.flight.tables) + first;
      strip.for_each_row([&](int row) SORTIE_LAMBDA {
        update.take(row,
                    {.evidence = Team::load(evidence), .error_below = Team::load(error_below)});
        evidence += pitch;
        error_below += pitch;
      });
    } else {
      strip.for_each_row(
          [&](int row) SORTIE_LAMBDA {
            const auto distance_squared = place.distance_squared(strip.column, strip.y + row);
            Look<Int> look = sensor.model.look_at(distance_squared);
            look.evidence =
                only_if(distance_squared <= sensor.footprint.most_squared, look.evidence);
            return look;
          },
          [&](int row, Look<Int> look) SORTIE_LAMBDA { update.take(row, look); });
    }
    if (update.may_change_entropy(mission.params.decision.entropy_below))
      change.refresh(mission, strip);
  });
  const int looks = mission.team.sum(observations);
  mission.record([&](Ledger& ledger) SORTIE_LAMBDA {
    ++ledger.search_steps;
    ledger.observations += looks;
  });
  change.apply(mission);
}

}  // namespace sortie::search
