#include "host/missions/search/stencil.hpp"

#include <algorithm>
#include <vector>

namespace sortie::search {
namespace {

constexpr int kLargestStencil = 1 << 17;  // Entries. A look reads an eighth of them.

/// The cells that are at most so far from the origin, of the tile that starts at each entry.
std::vector<Bits> disc_by_entry(const Stencil& stencil, Box rows, float most_squared) {
  std::vector<Bits> tiles(rows.area());
  for (int dx = rows.left; dx < rows.right; ++dx) {
    Bits tile = 0;
    for (int dy = rows.top - 1; dy >= rows.bottom; --dy) {
      tile <<= kTileWidth;
      for (int cell = 0; cell < kTileWidth; ++cell)
        tile |= Bits{Place().distance_squared(dx + cell, dy) <= most_squared} << cell;
      tiles[stencil.entry(dx, dy)] = tile;
    }
  }
  return tiles;
}

/// As SensorTable::packed holds them.
std::vector<std::int32_t> packed(const std::vector<SensorTable::Look>& looks) {
  std::vector<std::int32_t> words;
  words.reserve(2 * looks.size());
  for (const bool truth : {false, true}) {
    for (const SensorTable::Look& look : looks)
      words.push_back((look.error_below[static_cast<int>(truth)] & ~0xFFFF) |
                      (look.ratio(truth) & 0xFFFF));
  }
  return words;
}

template <class Belief>
Table<std::byte> add_beliefs(const std::vector<std::int32_t>& values, Tables& tables) {
  return {tables.add(std::vector<Belief>(values.begin(), values.end())).offset};
}

}  // namespace

void add_stencil(Params& params, Extent world, BeliefUnits units, Tables& tables) {
  const SensorParams& sensor = params.search_sensor;
  SensorTable& table = params.search_sensor.table;
  const SensorTable::Look* first_look = table.looks.in(tables.bytes().data());
  const std::vector<SensorTable::Look> looks(first_look, first_look + table.bins.count);
  table.packed = tables.add(packed(looks));

  // The first row of any tile under the footprint, and the rows above the highest of those.
  const int across = std::min(sensor.footprint.radius, world.width - 1);
  const int up = std::min(sensor.footprint.radius, world.height - 1);
  const Box rows{.left = 1 - kTileWidth - across,
                 .bottom = 1 - kTileHeight - up,
                 .right = across + 1,
                 .top = up + kTileHeight};
  if (rows.area() > kLargestStencil) return;
  Stencil& stencil =
      params.stencil = {.pitch = rows.height(), .centre = -rows.left * rows.height() - rows.bottom};
  stencil.has_gates = params.classify_sensor.gate.radius <= sensor.footprint.radius;
  const auto tiles_within = [&](float most_squared) {
    return disc_by_entry(stencil, rows, most_squared);
  };
  const std::array of_look{tiles_within(sensor.footprint.most_squared),
                           tiles_within(params.vehicle.reach_squared.down),
                           tiles_within(params.vehicle.reach_squared.up)};
  const std::array of_gates{tiles_within(sensor.gate.most_squared),
                            tiles_within(params.classify_sensor.gate.most_squared)};
  std::vector<Stencil::Discs> discs(rows.area());
  std::vector<std::array<Bits, 2>> gates(rows.area());
  for (int entry = 0; entry < rows.area(); ++entry) {
    discs[entry] = {.footprint = of_look[0][entry],
                    .reach = {of_look[1][entry], of_look[2][entry]}};
    gates[entry] = {of_gates[0][entry], of_gates[1][entry]};
  }
  stencil.discs = tables.add(discs);
  stencil.gates = tables.add(gates);

  std::vector<SensorTable::Look> cells;
  cells.reserve(discs.size() * kTileWidth);
  for (int dx = rows.left; dx < rows.right; ++dx) {
    for (int dy = rows.bottom; dy < rows.top; ++dy) {
      for (int cell = 0; cell < kTileWidth; ++cell)
        cells.push_back(looks[table.bins.of(Place().distance_squared(dx + cell, dy))]);
    }
  }
  for (const int which : {0, 1}) {
    if (which == 1 && table.is_symmetric) {
      stencil.high_error_below[1] = stencil.high_error_below[0];
      stencil.evidence[1] = stencil.evidence[0];
      break;
    }
    std::vector<std::int16_t> high_halves(cells.size());
    std::vector<std::int32_t> evidence(cells.size());
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      high_halves[cell] = static_cast<std::int16_t>(cells[cell].error_below[which] >> 16);
      evidence[cell] = cells[cell].evidence[which];
    }
    stencil.high_error_below[which] = tables.add(high_halves);
    stencil.evidence[which] = units.is_coarse() ? add_beliefs<CoarseBelief>(evidence, tables)
                                                : add_beliefs<LogOdds>(evidence, tables);
  }
}

Table<PatchTiles> tabulate_patches(const Params& params, Tables& tables) {
  std::vector<PatchTiles> patches(kPatchColumns);
  for (int width = 1; width <= kPatchColumns; ++width) {
    for (int index = 0; index < width * kPatchBands; ++index) {
      const TileIndex tile{.column = index % width, .band = index / width};
      patches[width - 1][index] = {
          .in_world = tile.band * params.world.layout.columns + tile.column,
          .in_stencil = tile.x() * params.stencil.pitch + tile.y(),
          .first_cell = (tile.y() << kPatchRowBits) + tile.x()};
    }
  }
  return tables.add(patches);
}

}  // namespace sortie::search
