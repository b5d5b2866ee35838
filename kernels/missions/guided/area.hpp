#pragma once

// Puts a field of mines on the grid of a search.

#include "kernels/missions/minefield/field.hpp"
#include "kernels/missions/search/ground.hpp"

namespace sortie::guided {

/// The map adds its own log-odds to the beliefs, so they have all 32 bits.
template <TileTeam Team>
using Search = search::Search<Team, LogOdds>;

/// The box around a field and its window, padded by half a spacing. The vehicle is told it.
struct Area {
  search::Params params;  // With this area's size.
  Vec first_centre;
  Box window;  // The cells whose centres lie in the surveyed window.

  [[nodiscard]] SORTIE_INLINE Vec in_cells(const Vec& place) const {
    return (place - first_centre) / params.world.cell_size;
  }
  [[nodiscard]] SORTIE_INLINE Vec in_metres(search::Point point) const {
    return first_centre + params.world.cell_size * Vec(point.x, point.y);
  }

  /// The cells whose centres lie between two places.
  [[nodiscard]] SORTIE_INLINE Box cells_between(const Vec& low, const Vec& high) const {
    const auto first_from = [&](const Vec& place, int axis) SORTIE_LAMBDA {
      return static_cast<int>(
          ::ceil(min(max(in_cells(place)(axis), -1.0), 1.0 * search::kLongestSide)));
    };
    return params.world.extent.box().within({.left = first_from(low, 0),
                                             .bottom = first_from(low, 1),
                                             .right = first_from(high, 0),
                                             .top = first_from(high, 1)});
  }

  static constexpr int kParts = 4;

  /// The ground around the window, in four boxes that go once around it. Some may be empty.
  [[nodiscard]] SORTIE_INLINE Box part(int index) const {
    const Box all = params.world.extent.box();
    switch (index % kParts) {
      case 0:
        return {.right = window.left, .top = all.top};
      case 1:
        return {.left = window.left, .bottom = window.top, .right = window.right, .top = all.top};
      case 2:
        return {.left = window.right, .right = all.right, .top = all.top};
      default:
        return {.left = window.left, .right = window.right, .top = window.bottom};
    }
  }
};

SORTIE_OUTLINED void outline_area(const search::Params& largest, const minefield::Field& field,
                                  Area& area) {
  Window box = field.survey.window;
  for (int mine = 0; mine < field.mine_count(); ++mine) box.take_in(field.mines[mine].place);
  box = box.padded(field.truth.pattern.spacing / 2);

  area.params = largest;
  area.first_centre = box.low;
  search::WorldParams& world = area.params.world;
  const Box cells = area.cells_between(box.low, box.high + Vec::Constant(world.cell_size));
  world.extent = {.width = cells.right, .height = cells.top};
  const Box blocks = search::blocks_under(cells);
  world.blocks = {.width = blocks.right, .height = blocks.top};
  world.cells = world.extent.cells();
  area.params.decision.floors_per_entropy_unit *=
      to_float(largest.world.cells) / to_float(world.cells);
  area.window = area.cells_between(field.survey.window.low, field.survey.window.high);
}

/// Moves a share of the mines to random places. Mines that share a cell count as one.
template <TileTeam Team>
SORTIE_OUTLINED void bury_mines(const Search<Team>& mission, const Area& area,
                                const minefield::FieldMemory& field, double scattered_fraction) {
  mission.team.once([&]() SORTIE_LAMBDA {
    const Box all = area.params.world.extent.box();
    for (int mine = 0; mine < field.field->mine_count(); ++mine) {
      const minefield::Randoms randoms(mission.draws(), Purpose::kScatter, 0, mine);
      Vec& place = field.mines[mine].place;
      if (randoms.uniform(0) < scattered_fraction)
        place = area.in_metres(
            {.x = all.right * randoms.uniform(1) - 0.5, .y = all.top * randoms.uniform(2) - 0.5});
      const Vec half = Vec::Constant(area.params.world.cell_size / 2);
      const Box cell = area.cells_between(place - half, place + half);
      const int x = min(cell.left, all.right - 1);
      const int y = min(cell.bottom, all.top - 1);
      search::Truth& truth = mission.world.tile_of(x, y).truth;
      const Bits own = 1U << lane_of(x, y);
      truth.object |= own;
      if (as_signed(randoms.word(3) & ~1U) >= area.params.world.ground.undetectable_below)
        truth.visible |= own;
    }
  });
}

/// Takes the window out of the domain, so that all that follows is about the rest.
template <TileTeam Team>
SORTIE_OUTLINED void close_window(const Search<Team>& mission, Box window) {
  using Beliefs = Search<Team>::Beliefs;
  const Team& team = mission.team;
  team.for_each_tile(tiles_under(window), [&](TileIndex index) SORTIE_LAMBDA {
    auto& tile = mission.world.tile(index);
    const Bits closed = cells_in(window, index);
    auto change = belief_change(mission);
    change.set(
        tile,
        select(mission.mask(closed), Beliefs(-kSaturation), team.load_tile(tile.belief.data())), 0,
        tile.truth.object);
    change.add_to(mission.state);
    team.once([&]() SORTIE_LAMBDA {
      for (Bits* flags :
           {&tile.truth.inside, &tile.truth.object, &tile.truth.visible, &tile.marks.looked_at})
        *flags &= ~closed;
    });
  });
  update_look_cost(mission);
}

}  // namespace sortie::guided
