#pragma once

#include "kernels/missions/area/passes.hpp"
#include "kernels/missions/area/sampler.hpp"

namespace sortie::area {

template <class Track, LaneTeam Team>
SORTIE_INLINE Pair<typename Team::Float> place_on(const Context& context,
                                                  const Object<Team>& object, float time) {
  Track track(context, object);
  track.advance(!no_lanes<typename Team::Float>(), time);
  return track.tack().place_at(time);
}

template <LaneTeam Team>
SORTIE_TEAM_FN bool Sampler::advance(const Team& team, const WorkItem& item,
                                     State& /*state*/) const {
  using Int = Team::Int;
  Arena arena(item.workspace);
  const MemberArrays passes = pass_memory(arena, scenario);
  const Context context{scenario, item.tables, item.shared_tables,
                        Draws(*item.key, item.first_mission)};
  team.for_each_strip({.right = count, .top = 1}, [&](const Strip<Team>& strip) SORTIE_LAMBDA {
    const Int index = min(strip.column, Int(count - 1));
    Object<Team> object(context, are_of_one_mission ? Int(0) : index,
                        are_of_one_mission ? index : Int(0));
    if (starts != nullptr) object.start = gather_fields(starts, index);
    auto place = object.start;
    if (scenario.prior.kind == Prior::Kind::kParticles) {
      place = place_on<ParticleTrack<Team>>(context, object, time);
    } else if (scenario.drift.moves) {
      place = place_on<LeewayTrack<Team>>(context, object, time);
    }
    store_lanes(xs + strip.x, place.x);
    store_lanes(ys + strip.x, place.y);
    if (miss_chances == nullptr) return;
    const Fate<Team> fate =
        search_for(context, object, passes.of_index<Team, float, typename Team::Float>(strip.x));
    store_lanes(miss_chances + strip.x, fate.miss_chance);
    store_lanes(times + strip.x, fate.time);
  });
  return true;
}

}  // namespace sortie::area
