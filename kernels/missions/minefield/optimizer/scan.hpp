#pragma once

// The first stage of the search: the best start for each heading and each column of the anchor. An
// anchor is one of the points that lie furthest back along a heading, where a row would begin.

#include <array>
#include <cstdint>

#include "kernels/missions/minefield/likelihood/fit_workspace.hpp"
#include "kernels/missions/minefield/model/point_index.hpp"
#include "kernels/missions/minefield/optimizer/seeds.hpp"

namespace sortie::minefield {

struct ScoredStart {
  Pattern pattern;
  double score;  // kNoFit where there is none.
};

struct ScanMemory {
  struct Heading {
    Vec along;
    double last_anchor;  // How far along it the anchors reach.
  };

  /// Where one cell's starts are in the table. Threads claim places in any order.
  struct Claims {
    std::int32_t count;
    std::array<std::int32_t, kStartsPerCell> starts;
  };

  SORTIE_INLINE ScanMemory(Arena& arena, const Capacity& capacity)
      : headings(arena.take<Heading>(capacity.settings.heading_cells)),
        best(arena.take<ScoredStart>(groups(capacity.settings))),
        by_distance(arena.take<std::uint64_t>(capacity.points)),
        patch(arena.take<Eigen::Vector2f>(kPatchPoints)),
        claimed(arena.take<std::int32_t>(1)),
        scored(arena.take<std::uint32_t>(1)),
        claims(arena.take<Claims>(cells(capacity.settings))),
        table(arena, cells(capacity.settings) * kStartsPerCell) {}

  /// Groups are numbered by heading and then by the anchor's column; cells by group and then turn.
  SORTIE_INLINE static int groups(const FitSettings& settings) {
    return settings.heading_cells * settings.anchor_columns();
  }
  SORTIE_INLINE static int cells(const FitSettings& settings) {
    return groups(settings) * settings.turn_cells;
  }

  Heading* headings;
  ScoredStart* best;  // Of each group.
  std::uint64_t* by_distance;
  Eigen::Vector2f* patch;
  std::int32_t* claimed;
  std::uint32_t* scored;  // A running count of the starts.
  Claims* claims;         // Of each cell.
  StartTable table;
};

namespace scan {

SORTIE_INLINE double heading_of(const FitSettings& settings, int cell) {
  return 2 * math::kPi * cell / settings.heading_cells;
}

SORTIE_INLINE double progress(const Survey& survey, int point, const Vec& along) {
  return along.dot(survey.points[point] - survey.points[0]);
}

SORTIE_INLINE bool is_anchor(const Survey& survey, int point, const ScanMemory::Heading& heading) {
  return progress(survey, point, heading.along) <= heading.last_anchor;
}

template <LaneTeam Team>
SORTIE_INLINE Patch gather_patch(const Team& team, const Survey& survey, const ScanMemory& memory,
                                 int anchor) {
  const auto offset = [&](int point) SORTIE_LAMBDA -> Eigen::Vector2f {
    return (survey.points[point] - survey.points[anchor]).cast<float>();
  };
  team.for_each_index(survey.count, [&](int point) SORTIE_LAMBDA {
    memory.by_distance[point] = sort_key(float_bits(offset(point).squaredNorm()), point);
  });
  team.sort(memory.by_distance, survey.count);
  const int count = min(survey.count, kPatchPoints);
  team.for_each_index(count, [&](int rank) SORTIE_LAMBDA {
    memory.patch[rank] = offset(index_in(memory.by_distance[rank]));
  });
  return {.anchor = survey.points[anchor],
          .offsets = memory.patch,
          .count = count,
          .radius_squared = count < survey.count ? memory.patch[count - 1].squaredNorm() : 1e30F};
}

/// A scored start, in the survey's own frame.
SORTIE_INLINE ScoredStart read_start(const StartTable& table, int start, const Patch& patch,
                                     double heading) {
  const auto get = [&](int field) SORTIE_LAMBDA -> double { return table.get(field, start); };
  Pattern pattern{
      .origin = patch.anchor + from_frame(unit(heading), {get(kOriginX), get(kOriginY)}),
      .heading = heading + get(kHeading),
      .spacing = get(kSpacing),
      .row_spacing = get(kRowSpacing),
      .shift = get(kShift),
      .turn = get(kTurn),
      .rows = 0,
      .columns = 0};
  keep_rows(pattern, static_cast<int>(get(kFirstRow)), static_cast<int>(get(kLastRow)));
  return {.pattern = pattern, .score = get(kScore)};
}

}  // namespace scan

/// Finds how far the anchors reach along each heading. Clutter takes the first places, so there is
/// one more anchor for each expected clutter point.
template <LaneTeam Team>
SORTIE_OUTLINED void begin_scan(const Team& team, const Survey& survey, const FitSettings& settings,
                                const ScanMemory& memory) {
  constexpr double kFar = 1e300;
  constexpr double kMostForClutter = 100;  // Among so many anchors, some are sure to be mines.
  const double anchors =
      settings.anchors + min(survey.clutter_density * survey.window.area(), kMostForClutter);
  team.for_each_index(settings.heading_cells, [&](int cell) SORTIE_LAMBDA {
    const Vec along = unit(scan::heading_of(settings, cell));
    double last = -kFar;
    for (int taken = 0; taken < anchors && last < kFar; ++taken) {
      double next = kFar;
      for (int point = 0; point < survey.count; ++point) {
        const double progress = scan::progress(survey, point, along);
        next = min(next, progress > last ? progress : kFar);
      }
      last = next;
    }
    memory.headings[cell] = {.along = along, .last_anchor = last};
  });
  team.for_each_index(ScanMemory::groups(settings),
                      [&](int group) SORTIE_LAMBDA { memory.best[group].score = kNoFit; });
}

/// Scores all the starts of which a point is the anchor, and keeps those that lead their groups.
template <LaneTeam Team>
SORTIE_OUTLINED void scan_anchor(const Team& team, const Survey& survey,
                                 const FitSettings& settings, const ScanMemory& memory,
                                 int anchor) {
  int headings = 0;
  team.for_each_index(settings.heading_cells, [&](int cell) SORTIE_LAMBDA {
    headings += static_cast<int>(scan::is_anchor(survey, anchor, memory.headings[cell]));
  });
  if (team.sum(headings) == 0) return;

  const Patch patch = scan::gather_patch(team, survey, memory, anchor);
  const GrowthRules rules(survey, settings);
  team.once([&]() SORTIE_LAMBDA { *memory.claimed = 0; });
  team.for_each_index(ScanMemory::cells(settings), [&](int index) SORTIE_LAMBDA {
    const int group = index / settings.turn_cells;
    const ScanMemory::Heading& heading = memory.headings[group / settings.anchor_columns()];
    ScanMemory::Claims& claims = memory.claims[index];
    claims.count = 0;
    if (!scan::is_anchor(survey, anchor, heading)) return;
    const StartCell cell{.cos = static_cast<float>(heading.along.x()),
                         .sin = static_cast<float>(heading.along.y()),
                         .turn = rules.turn_sd * to_float(2 * (index % settings.turn_cells) + 1 -
                                                          settings.turn_cells),
                         .anchor_column = to_float(2 * (group % settings.anchor_columns()))};
    for_each_start(cell, patch, rules, settings, [&](const Start& start) SORTIE_LAMBDA {
      const int place = Team::claim(memory.claimed);
      claims.starts[claims.count++] = place;
      start.write(memory.table, place, cell, patch);
    });
  });

  team.once([&]() SORTIE_LAMBDA { *memory.scored += as_unsigned(*memory.claimed); });
  team.for_each_strip(
      {.right = *memory.claimed, .top = 1}, [&](const Strip<Team>& strip) SORTIE_LAMBDA {
        score_starts(strip, memory.table, patch, rules, survey.window, settings.min_columns);
      });

  team.for_each_index(ScanMemory::groups(settings), [&](int group) SORTIE_LAMBDA {
    const double heading = scan::heading_of(settings, group / settings.anchor_columns());
    for (int turn = 0; turn < settings.turn_cells; ++turn) {
      const ScanMemory::Claims& claims = memory.claims[group * settings.turn_cells + turn];
      for (int k = 0; k < claims.count; ++k) {
        if (!(memory.table.get(kScore, claims.starts[k]) > memory.best[group].score)) continue;
        const ScoredStart start = scan::read_start(memory.table, claims.starts[k], patch, heading);
        if (admits(settings, start.pattern)) memory.best[group] = start;
      }
    }
  });
}

}  // namespace sortie::minefield
