#pragma once

// Two ways to apply the search sensor's table to a tile. Each gives a `Sight` of it, and then the
// log-likelihood ratios of what the sensor says there.

#include "kernels/missions/search/mission.hpp"

namespace sortie::search {

/// Which looks at a tile go wrong.
template <SearchMission Mission>
SORTIE_INLINE auto errs(const Mission& mission, TileIndex tile, Bits visible, std::int64_t number,
                        typename Mission::Beliefs high_error_below) {
  using Belief = Mission::Belief;
  const auto& team = mission.team;
  const auto draws = team.template as<Belief>(
      team.load_tile(DrawStream::in(mission.world.head().search_draws, number)));
  return is_below<Belief>(team, draws, high_error_below, [&](Bits tied) SORTIE_LAMBDA {
    return break_ties(team, tied, {mission.draws(), Purpose::kSearchLook, number},
                      [table = &mission.params.search_sensor.table, tables = mission.item.tables,
                       place = mission.state.vehicle.place, tile, visible](int lane) SORTIE_LAMBDA {
                        return table->at(tables, place.distance_squared(tile.x(lane), tile.y(lane)))
                            .error_below[static_cast<int>(has_lane(visible, lane))];
                      });
  });
}

/// From a cell's centre, where the host has laid the table out.
template <SearchMission Mission>
class StencilSensing {
 public:
  using Belief = Mission::Belief;
  using Beliefs = Mission::Beliefs;

  struct Sight {
    Bits footprint, reach;
    std::ptrdiff_t entry;
  };

  /// It has no rest, as the compiler can then see.
  SORTIE_INLINE static Place place_of(const Vehicle& vehicle) { return vehicle.place.centre(); }

  SORTIE_INLINE StencilSensing(const Mission& mission, Place place, Box patch)
      : mission_(mission),
        patch_(patch),
        first_entry_(mission.params.stencil.entry(patch.left * kTileWidth - place.x,
                                                  patch.bottom * kTileHeight - place.y)),
        discs_(mission.table(mission.params.stencil.discs)),
        rounds_up_(mission.params.vehicle.moves_between_cells &&
                   mission.params.vehicle.reach_squared.rounds_up(mission.state.clock.steps)) {
    for (const int which : {0, 1}) {
      high_error_below_[which] = mission.table(mission.params.stencil.high_error_below[which]);
      evidence_[which] =
          reinterpret_cast<const Belief*>(mission.table(mission.params.stencil.evidence[which]));
    }
  }

  [[nodiscard]] SORTIE_INLINE Sight sight(const PatchTile& tile) const {
    const std::ptrdiff_t entry = first_entry_ + tile.in_stencil;
    const Stencil::Discs& discs = discs_[entry];
    return {.footprint = discs.footprint,
            .reach = discs.reach[static_cast<int>(rounds_up_)],
            .entry = entry};
  }

  [[nodiscard]] SORTIE_INLINE Beliefs ratios(const Sight& sight, const PatchTile& tile,
                                             Bits visible, std::int64_t number) const {
    const auto& team = mission_.team;
    const auto at = [&](const auto* values) SORTIE_LAMBDA {
      return team.template as<Belief>(team.load_tile(values + sight.entry * kTileWidth));
    };
    const auto truth = mission_.mask(visible);
    const auto wrong = errs(mission_, tile.in(patch_), visible, number,
                            select(truth, at(high_error_below_[1]), at(high_error_below_[0])));
    return select(truth != wrong, at(evidence_[1]), -at(evidence_[0]));
  }

 private:
  const Mission& mission_;
  Box patch_;
  std::ptrdiff_t first_entry_;
  const Stencil::Discs* discs_;
  bool rounds_up_;
  std::array<const std::int16_t*, 2> high_error_below_{};
  std::array<const Belief*, 2> evidence_{};
};

/// From anywhere.
template <SearchMission Mission>
class TableSensing {
 public:
  using Belief = Mission::Belief;
  using Beliefs = Mission::Beliefs;
  using Ints = Mission::Ints;

  struct Sight {
    Bits footprint, reach;
    Mission::Floats distances_squared;
  };

  SORTIE_INLINE static Place place_of(const Vehicle& vehicle) { return vehicle.place; }

  SORTIE_INLINE TableSensing(const Mission& mission, Place place, Box patch)
      : mission_(mission),
        patch_(patch),
        table_(mission.params.search_sensor.table),
        tables_(mission.item.tables),
        place_(place),
        footprint_squared_(mission.params.search_sensor.footprint.most_squared),
        reach_squared_(mission.params.vehicle.reach_squared.at(mission.state.clock.steps)),
        moves_between_cells_(mission.params.vehicle.moves_between_cells) {}

  [[nodiscard]] SORTIE_INLINE Sight sight(const PatchTile& in_patch) const {
    const auto& team = mission_.team;
    const TileIndex tile = in_patch.in(patch_);
    const auto squared = place_.distances_squared(team, tile);
    const auto of_a_move =
        moves_between_cells_ ? place_.centre().distances_squared(team, tile) : squared;
    return {.footprint = team.bits(squared <= footprint_squared_),
            .reach = team.bits(of_a_move <= reach_squared_),
            .distances_squared = squared};
  }

  /// Fetching a table's entry for each cell is what this costs, so 16-bit beliefs get by with one.
  [[nodiscard]] SORTIE_INLINE Beliefs ratios(const Sight& sight, const PatchTile& tile,
                                             Bits visible, std::int64_t number) const {
    const auto& team = mission_.team;
    const Ints bin = table_.bins.of(sight.distances_squared);
    const auto packed_for = [&](Bits truth) SORTIE_LAMBDA {
      return gather(table_.packed.in(tables_),
                    select(team.template mask<std::int32_t>(truth), bin + table_.bins.count, bin));
    };
    const auto ratio_in = [&](Ints packed) SORTIE_LAMBDA {
      return team.template as<Belief>((packed << 16) >> 16);
    };
    const Ints packed = packed_for(visible);
    const auto wrong =
        errs(mission_, tile.in(patch_), visible, number, team.template as<Belief>(packed >> 16));
    if constexpr (kIsCoarse<Belief>) {
      const Beliefs right = ratio_in(packed);
      if (table_.is_symmetric) return select(wrong, -right, right);
      if ((team.bits(wrong) & sight.footprint) == 0) return right;
      return select(wrong, ratio_in(packed_for(~visible)), right);
    } else {
      constexpr int kWordBits = 2;
      static_assert(sizeof(SensorTable::Look) == sizeof(std::int32_t) << kWordBits);
      const auto is_positive = mission_.mask(visible) != wrong;
      const Ints evidence = gather(table_.looks.in(tables_)->evidence.data(),
                                   (bin << kWordBits) + only_if(is_positive, Ints(1)));
      return select(is_positive, evidence, -evidence);
    }
  }

 private:
  const Mission& mission_;
  Box patch_;
  SensorTable table_;
  const std::byte* tables_;
  Place place_;
  float footprint_squared_, reach_squared_;
  bool moves_between_cells_;
};

}  // namespace sortie::search
