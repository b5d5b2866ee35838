#pragma once

// Lays a real mission's whole world at its start, and looks at it.

#include "kernels/core/outlined.hpp"
#include "kernels/real/mission.hpp"
#include "kernels/search/look.hpp"

namespace sortie::search {

template <class Team>
SORTIE_OUTLINED void lay_ground(const RealMission<Team>& mission) {
  using Int = Team::Int;
  const World<Team>& world = mission.world;
  const WorldParams& params = mission.params.world;
  const GroundParams& ground = mission.real.ground;
  world.reset(tile::kLookedAt);

  EntropyChange<RealMission<Team>> change;
  mission.team.for_each_strip(params.extent.box(), [&](const Strip<Team>& strip) SORTIE_LAMBDA {
    const auto objects = world.strip_draws(Purpose::kObjects, 0, strip);
    const auto kinds = world.strip_draws(Purpose::kClasses, 0, strip);
    const auto luck = world.strip_draws(Purpose::kVisibility, 0, strip);
    strip.for_each_row([&](int row) SORTIE_LAMBDA {
      const int y = strip.y + row;
      const auto mapped = [&](Table<std::int32_t> table) SORTIE_LAMBDA {
        return Team::load(ground.at(mission.flight.tables, table, strip.x, y));
      };
      const Int prior = mapped(ground.prior);
      const auto object = (objects[row] >> 1) < mapped(ground.object_below);
      strip.store(world.belief(strip.x, y), greater(prior, Int(-kSaturation)));
      strip.store(world.marks(strip.x, y), only_if(object, Int(mark::kObject)));
      strip.store(world.classes(strip.x, y), world.first_class_word(kinds[row]));
      strip.store(
          world.sites(strip.x, y),
          only_if(prior > GroundParams::kOutside, Int(site::kInside)) |
              only_if(object && !ground.undetectable.happens(luck[row]), Int(site::kVisible)));
      if (params.layout.has_fine_entropy())
        strip.store(world.belief(strip.x, y) + params.layout.fine_entropy, 0);
    });
    change.refresh(mission, strip);
  });
  change.apply(mission);
}

template <class Team>
SORTIE_OUTLINED void look_at_ground(const RealMission<Team>& mission) {
  const RealSensor& sensor = mission.real.real_sensor(Task::kSearch);
  if (!sensor.is_tabulated) return look(mission);
  const Place place = mission.state.vehicle.place;
  const float most_squared = mission.params.search_sensor.footprint.most_squared;
  look(mission,
       [&](const Strip<Team>& strip, StripUpdate<RealMission<Team>>& update) SORTIE_LAMBDA {
         strip.for_each_row([&](int row) SORTIE_LAMBDA {
           const auto distance_squared = place.distance_squared(strip.column, strip.y + row);
           update.take(row, distance_squared <= most_squared,
                       [&](Team::Mask truth, Team::Int draw) SORTIE_LAMBDA {
                         return sensor.looks.outcome(mission.flight.tables, distance_squared, truth,
                                                     draw);
                       });
         });
       });
}

}  // namespace sortie::search
