#pragma once

// Puts a field of mines on the grid of a search.

#include "kernels/missions/minefield/field.hpp"
#include "kernels/missions/search/general/ground.hpp"
#include "kernels/missions/search/nearest_cell.hpp"

namespace sortie::guided {

using search::GeneralSearch;

/// The box around a field and its window, padded by half a spacing. The vehicle is told it.
struct Area {
  search::GeneralParams params;  // With this area's size.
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

SORTIE_OUTLINED void outline_area(const search::GeneralParams& largest,
                                  const minefield::Field& field, Area& area) {
  Window box = field.survey.window;
  for (int mine = 0; mine < field.mine_count(); ++mine) box.take_in(field.mines[mine].place);
  box = box.padded(field.truth.pattern.spacing / 2);

  area.params = largest;
  area.first_centre = box.low;
  search::WorldParams& world = area.params.world;
  const Box cells = area.cells_between(box.low, box.high + Vec::Constant(world.cell_size));
  world.extent = {.width = cells.right, .height = cells.top};
  const Box tiles = search::tiles_under(cells);
  world.tiles = {.width = tiles.right, .height = tiles.top};
  world.cells = world.extent.cells();
  area.params.decision.floors_per_entropy_unit *=
      to_float(largest.world.cells) / to_float(world.cells);
  area.window = area.cells_between(field.survey.window.low, field.survey.window.high);
}

/// Moves a share of the mines to random places. Mines that share a cell count as one.
template <LaneTeam Team>
SORTIE_OUTLINED void bury_mines(const GeneralSearch<Team>& mission, const Area& area,
                                const minefield::FieldMemory& field, double scattered_fraction) {
  mission.team.once([&]() SORTIE_LAMBDA {
    const Box all = area.params.world.extent.box();
    for (int mine = 0; mine < field.field->mine_count(); ++mine) {
      const minefield::Randoms randoms(mission.world.draws(), Purpose::kScatter, 0, mine);
      Vec& place = field.mines[mine].place;
      if (randoms.uniform(0) < scattered_fraction)
        place = area.in_metres(
            {.x = all.right * randoms.uniform(1) - 0.5, .y = all.top * randoms.uniform(2) - 0.5});
      const Vec half = Vec::Constant(area.params.world.cell_size / 2);
      const Box cell = area.cells_between(place - half, place + half);
      const int x = min(cell.left, all.right - 1);
      const int y = min(cell.bottom, all.top - 1);
      *mission.world.flags(x, y) |= search::cell_flags::kObject;
      if (!area.params.ground.undetectable.happens(as_signed(randoms.word(3))))
        *mission.world.sites(x, y) |= search::site::kVisible;
    }
  });
}

/// Takes the window out of the domain, so that all that follows is about the rest.
template <LaneTeam Team>
SORTIE_OUTLINED void close_window(const GeneralSearch<Team>& mission, Box window) {
  search::EntropyChange change(mission);
  mission.team.for_each_strip(window, [&](const Strip<Team>& strip) SORTIE_LAMBDA {
    for (int y = strip.y; y < strip.y + strip.rows; ++y) {
      std::int32_t* flags = mission.world.flags(strip.x, y);
      strip.store(flags, Team::load(flags) & search::cell_flags::kEntropyBits);
      strip.store(mission.world.belief(strip.x, y), -kSaturation);
      strip.store(mission.world.sites(strip.x, y), 0);
    }
    change.refresh(strip);
  });
  change.apply();
}

}  // namespace sortie::guided
