#pragma once

// The search sensor's look at its whole footprint: the loop where a campaign spends its time.

#include <cstddef>
#include <cstdint>

#include "kernels/missions/search/sensing.hpp"
#include "kernels/missions/search/uncertainty.hpp"

namespace sortie::search {

/// Ahead of a look: counts the objects that it is the first to see, and that the prior had already
/// declared present. They are not found until then.
template <SearchMission Mission>
SORTIE_TEAM_FN void count_presumed_objects(const Mission& mission) {
  const Disc footprint = mission.params.search_sensor.footprint;
  const Box box = mission.box_of(footprint);
  mission.world.touch(box, tile::kStarted);
  typename Mission::Int objects = 0;
  mission.team.for_each_strip(box, [&](const Mission::Strip& strip) SORTIE_LAMBDA {
    for (int y = strip.y; y < strip.y + strip.rows; ++y) {
      const auto flags_word = mission.team.load(mission.world.flags(strip.x, y));
      objects = count_if(objects, strip.live && cell_flags::has_object(flags_word) &&
                                      (flags_word & cell_flags::kLookedAt) == 0 &&
                                      mission.team.load(mission.world.belief(strip.x, y)) >
                                          mission.present_above() &&
                                      mission.state.vehicle.place.distance_squared(
                                          strip.column, y) <= footprint.most_squared);
    }
  });
  const int more = mission.team.sum(objects);
  mission.record([&](Counters& counters) SORTIE_LAMBDA { counters.presumed += more; });
}

template <class Sensing, class Mission>
SORTIE_TEAM_FN void look_by(const Mission& mission) {
  using Team = Mission::Team;
  using Int = Mission::Int;
  const Box box = mission.box_of(mission.params.search_sensor.footprint);
  mission.world.touch(box, tile::kLookedAt);
  const Sensing sensing(mission);
  const Layout layout = mission.params.world.layout;
  const LogOdds present_above = mission.present_above();
  const LogOdds entropy_below = mission.params.decision.entropy_below;
  LogOdds* const beliefs = mission.world.belief(0, 0);

  Int observations = 0;
  Int found_before = 0;  // Objects that are believed present.
  Int found = 0;
  EntropyChange<Mission> change(mission);
  for_each_drawn_strip(
      mission.team, mission.world.draws(), Purpose::kSearchLook, mission.state.clock.steps, box,
      [&](const Mission::Strip& strip, const auto& draws) SORTIE_LAMBDA {
        LogOdds* belief = beliefs + (strip.y * layout.pitch + strip.x);
        Int any_flags = 0;
        Int least_certainty = kSaturation;

        sensing.for_each_row(
            strip, [&](int row, Mission::Mask in_range, const auto& outcome) SORTIE_LAMBDA {
              const Int flags_word = Team::load(belief + layout.flags);
              const auto object = cell_flags::has_object(flags_word);
              auto seen = strip.live && in_range;
              auto visible = object;
              if constexpr (Mission::kIsGeneral) {
                const Int site = Team::load(belief + layout.sites);
                seen = seen && site::is_inside(site);
                visible = site::is_visible(site);
              }
              const Int before = Team::load(belief);
              const Int after = after_look(before, only_if(seen, outcome(visible, draws[row])));
              Team::store(belief, after);
              Team::store(belief + layout.flags,
                          select(seen, flags_word | cell_flags::kLookedAt, flags_word));
              observations = count_if(observations, seen);
              found_before = count_if(found_before, object && before > present_above);
              found = count_if(found, object && after > present_above);
              any_flags = any_flags | flags_word;
              least_certainty = min(least_certainty, abs(after));
              belief += layout.pitch;
            });

        // Often every cell's entropy rounded to nothing before the look, and still does.
        if (any_lane(strip.live && ((any_flags & cell_flags::kEntropyBits) > 0 ||
                                    least_certainty < entropy_below)))
          change.refresh(strip);
      });
  const int looks = mission.team.sum(observations);
  const int more = mission.team.sum(found - found_before);
  mission.record([&](Counters& counters) SORTIE_LAMBDA {
    ++counters.search_steps;
    counters.observations += looks;
    counters.found += more;
  });
  change.apply();
}

template <SearchMission Mission>
SORTIE_INLINE void look(const Mission& mission) {
  if (mission.params.search_sensor.stencil.tabulated && mission.state.vehicle.place.on_centre()) {
    look_by<StencilSensing<Mission>>(mission);
  } else {
    look_by<FormulaSensing<Mission>>(mission);
  }
}

}  // namespace sortie::search
