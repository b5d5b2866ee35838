#pragma once

// Lays a general search's whole world at its start, and looks at it.

#include "kernels/core/outlined.hpp"
#include "kernels/missions/search/general/mission.hpp"
#include "kernels/missions/search/look.hpp"

namespace sortie::search {

template <LaneTeam Team>
SORTIE_OUTLINED void lay_ground(const GeneralSearch<Team>& mission) {
  using Int = Team::Int;
  const World<Team>& world = mission.world;
  const WorldParams& params = mission.params.world;
  const GroundParams& ground = mission.general.ground;
  world.reset(tile::kLookedAt);

  EntropyChange change(mission);
  mission.team.for_each_strip(params.extent.box(), [&](const Strip<Team>& strip) SORTIE_LAMBDA {
    const auto objects = world.truth_draws(Purpose::kObjects, strip);
    const auto kinds = world.truth_draws(Purpose::kClasses, strip);
    const auto luck = world.truth_draws(Purpose::kVisibility, strip);
    strip.for_each_row([&](int row) SORTIE_LAMBDA {
      const int y = strip.y + row;
      const auto mapped = [&](Table<std::int32_t> table) SORTIE_LAMBDA {
        return Team::load(ground.at(mission.item, table, strip.x, y));
      };
      const Int prior = mapped(ground.prior);
      const auto object = (objects[row] >> 1) < mapped(ground.object_below);
      strip.store(world.belief(strip.x, y), max(prior, Int(-kSaturation)));
      strip.store(world.flags(strip.x, y), only_if(object, Int(cell_flags::kObject)));
      strip.store(world.classes(strip.x, y), world.first_class_word(kinds[row]));
      strip.store(
          world.sites(strip.x, y),
          only_if(prior > GroundParams::kOutside, Int(site::kInside)) |
              only_if(object && !ground.undetectable.happens(luck[row]), Int(site::kVisible)));
      if (params.layout.has_fine_entropy())
        strip.store(world.belief(strip.x, y) + params.layout.fine_entropy, 0);
    });
    change.refresh(strip);
  });
  change.apply();
}

/// Any sensor, from its table.
template <LaneTeam Team>
class TableSensing {
 public:
  SORTIE_INLINE explicit TableSensing(const GeneralSearch<Team>& mission)
      : table_(mission.general.sensor_for(Task::kSearch).looks),
        tables_(mission.item.tables),
        place_(mission.state.vehicle.place),
        most_squared_(mission.params.search_sensor.footprint.most_squared) {}

  template <class Take>
  SORTIE_INLINE void for_each_row(const Strip<Team>& strip, const Take& take) const {
    RowDistances distances(place_, strip.column, strip.y);
    strip.for_each_row([&](int row) SORTIE_LAMBDA {
      const auto distance_squared = distances.next();
      take(row, distance_squared <= most_squared_,
           [&](Team::Mask truth, Team::Int draw)
               SORTIE_LAMBDA { return table_.outcome(tables_, distance_squared, truth, draw); });
    });
  }

 private:
  SensorTable table_;
  const std::byte* tables_;
  Place place_;
  float most_squared_;
};

template <LaneTeam Team>
SORTIE_OUTLINED void look_at_ground(const GeneralSearch<Team>& mission) {
  if (mission.params.world.presumes_objects) count_presumed_objects(mission);
  mission.general.sensor_for(Task::kSearch).is_tabulated ? look_by<TableSensing<Team>>(mission)
                                                         : look(mission);
}

}  // namespace sortie::search
