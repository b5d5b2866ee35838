#pragma once

// The first stage of the search: the best start for each heading and each column of the anchor. An
// anchor is one of the points that lie furthest back along a heading, where a row would begin. Each
// wave takes the next anchor of every heading, which gives enough starts to fill the lanes.

#include <array>
#include <cstdint>

#include "kernels/core/sort_key.hpp"
#include "kernels/missions/minefield/optimizer/seeds.hpp"

namespace sortie::minefield {

struct ScoredStart {
  Pattern pattern;
  double score;  // kNoFit where there is none.
};

struct ScanMemory {
  struct Heading {
    Vec along;
    double progress;  // How far along it the latest anchor lies.
    int anchor;
  };

  /// Where one cell's starts are in the tables. Threads claim places in any order.
  struct Claims {
    std::int32_t count;
    std::array<std::int32_t, kStartsPerCell> starts;
    std::int32_t finalist;  // Where the best of them is among the finalists, if there is any.
  };

  SORTIE_INLINE ScanMemory(Arena& arena, const Capacity& capacity)
      : headings(arena.take<Heading>(capacity.settings.heading_cells)),
        best(arena.take<ScoredStart>(groups(capacity.settings))),
        by_distance(arena.take<std::uint64_t>(capacity.points)),
        has_patch(arena.take<bool>(capacity.points)),
        patches(arena.take<Pair<float>>(std::int64_t{kPatchPoints} * capacity.points)),
        claimed(arena.take<std::int32_t>(1)),
        scored(arena.take<std::uint32_t>(1)),
        claims(arena.take<Claims>(cells(capacity.settings))),
        starts(arena, cells(capacity.settings) * kStartsPerCell),
        finalists(arena, cells(capacity.settings)) {}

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
  bool* has_patch;  // Of each point.
  Pair<float>* patches;
  std::int32_t* claimed;
  std::uint32_t* scored;  // A running count of the starts. Only its reader clears it.
  Claims* claims;         // Of each cell.
  StartTable starts, finalists;
};

namespace scan {

inline constexpr double kFar = 1e300;

SORTIE_INLINE double heading_of(const FitSettings& settings, int cell) {
  return 2 * math::kPi * cell / settings.heading_cells;
}

/// Moves a heading on to the point that comes next along it. Ties go by the points' order.
SORTIE_INLINE void take_next_anchor(const Survey& survey, ScanMemory::Heading& heading) {
  const ScanMemory::Heading last = heading;
  ScanMemory::Heading next{.along = last.along, .progress = kFar, .anchor = 0};
  for (int point = 0; point < survey.count; ++point) {
    const double progress = last.along.dot(survey.points[point] - survey.points[0]);
    const bool is_later =
        progress > last.progress || (progress == last.progress && point > last.anchor);
    if (!is_later || progress >= next.progress) continue;
    next.progress = progress;
    next.anchor = point;
  }
  heading = next;
}

template <LaneTeam Team>
SORTIE_INLINE void gather_patch(const Team& team, const Survey& survey, const ScanMemory& memory,
                                int anchor) {
  const auto offset = [&](int point) SORTIE_LAMBDA {
    return pair_of<float>((survey.points[point] - survey.points[anchor]).cast<float>());
  };
  team.for_each_index(survey.count, [&](int point) SORTIE_LAMBDA {
    memory.by_distance[point] = sort_key(float_bits(dot(offset(point), offset(point))), point);
  });
  team.sort(memory.by_distance, survey.count);
  team.for_each_index(min(survey.count, kPatchPoints), [&](int rank) SORTIE_LAMBDA {
    memory.patches[anchor * kPatchPoints + rank] = offset(index_in(memory.by_distance[rank]));
    if (rank == 0) memory.has_patch[anchor] = true;
  });
}

/// A scored start, in the survey's own frame.
SORTIE_INLINE ScoredStart read_start(const StartTable& table, int start, const Vec& anchor,
                                     double heading) {
  const auto get = [&](int field) SORTIE_LAMBDA -> double { return table.get(field, start); };
  const auto grown = [&](Parameter parameter)
                         SORTIE_LAMBDA { return get(kGrown + int{parameter}); };
  Pattern pattern{.origin = anchor + from_frame(unit(heading), {grown(kOriginX), grown(kOriginY)}),
                  .heading = heading + grown(kHeading),
                  .spacing = grown(kSpacing),
                  .row_spacing = grown(kRowSpacing),
                  .shift = grown(kShift),
                  .turn = grown(kTurn),
                  .rows = 0,
                  .columns = 0};
  keep_rows(pattern, static_cast<int>(get(kFirstRow)), static_cast<int>(get(kLastRow)));
  return {.pattern = pattern, .score = get(kScore)};
}

template <LaneTeam Team>
SORTIE_INLINE void seed_starts(const Team& team, const FitSettings& settings,
                               const Patches& patches, const GrowthRules& rules,
                               const ScanMemory& memory) {
  team.once([&]() SORTIE_LAMBDA { *memory.claimed = 0; });
  team.for_each_index(ScanMemory::cells(settings), [&](int index) SORTIE_LAMBDA {
    const int group = index / settings.turn_cells;
    const ScanMemory::Heading& heading = memory.headings[group / settings.anchor_columns()];
    const StartCell cell{.anchor = heading.anchor,
                         .heading = pair_of<float>(heading.along.cast<float>()),
                         .turn = rules.turn_sd * to_float(2 * (index % settings.turn_cells) + 1 -
                                                          settings.turn_cells),
                         .anchor_column = to_float(2 * (group % settings.anchor_columns()))};
    ScanMemory::Claims& claims = memory.claims[index];
    claims.count = 0;
    for_each_start(cell, patches, rules, settings, [&](const Start& start) SORTIE_LAMBDA {
      const int place = Team::claim(memory.claimed);
      claims.starts[claims.count++] = place;
      start.write(memory.starts, place, cell);
    });
  });
}

template <LaneTeam Team>
SORTIE_INLINE void choose_finalists(const Team& team, const FitSettings& settings,
                                    const ScanMemory& memory) {
  team.once([&]() SORTIE_LAMBDA {
    *memory.scored += *memory.claimed;
    *memory.claimed = 0;
  });
  team.for_each_index(ScanMemory::cells(settings), [&](int cell) SORTIE_LAMBDA {
    ScanMemory::Claims& claims = memory.claims[cell];
    if (claims.count == 0) return;
    int best = claims.starts[0];
    for (int k = 1; k < claims.count; ++k) {
      if (memory.starts.get(kScore, claims.starts[k]) > memory.starts.get(kScore, best))
        best = claims.starts[k];
    }
    claims.finalist = Team::claim(memory.claimed);
    for (int field = 0; field < kSeededFields; ++field)
      memory.finalists.set(field, claims.finalist, memory.starts.get(field, best));
  });
}

template <LaneTeam Team>
SORTIE_INLINE void keep_best(const Team& team, const Survey& survey, const FitSettings& settings,
                             const ScanMemory& memory) {
  team.for_each_index(ScanMemory::groups(settings), [&](int group) SORTIE_LAMBDA {
    const int heading = group / settings.anchor_columns();
    for (int turn = 0; turn < settings.turn_cells; ++turn) {
      const ScanMemory::Claims& claims = memory.claims[group * settings.turn_cells + turn];
      if (claims.count == 0 ||
          !(memory.finalists.get(kScore, claims.finalist) > memory.best[group].score))
        continue;
      const ScoredStart start =
          read_start(memory.finalists, claims.finalist,
                     survey.points[memory.headings[heading].anchor], heading_of(settings, heading));
      if (admits(settings, start.pattern)) memory.best[group] = start;
    }
  });
}

}  // namespace scan

/// Clutter takes the first places along a heading, so there is one more anchor for each expected
/// clutter point.
SORTIE_INLINE int anchors_per_heading(const Survey& survey, const FitSettings& settings) {
  constexpr double kMostForClutter = 100;  // Among so many anchors, some are sure to be mines.
  const double clutter = min(survey.clutter_density * survey.window.area(), kMostForClutter);
  return min(settings.anchors + static_cast<int>(::ceil(clutter)), survey.count);
}

template <LaneTeam Team>
SORTIE_OUTLINED void begin_scan(const Team& team, const Survey& survey, const FitSettings& settings,
                                const ScanMemory& memory) {
  team.for_each_index(settings.heading_cells, [&](int cell) SORTIE_LAMBDA {
    memory.headings[cell] = {
        .along = unit(scan::heading_of(settings, cell)), .progress = -scan::kFar, .anchor = 0};
  });
  team.for_each_index(survey.count,
                      [&](int point) SORTIE_LAMBDA { memory.has_patch[point] = false; });
  team.for_each_index(ScanMemory::groups(settings),
                      [&](int group) SORTIE_LAMBDA { memory.best[group].score = kNoFit; });
}

/// Scores the starts of each heading's next anchor, and keeps those that lead their groups.
template <LaneTeam Team>
SORTIE_OUTLINED void scan_anchors(const Team& team, const Survey& survey,
                                  const FitSettings& settings, const RoughSurvey& rough,
                                  const ScanMemory& memory) {
  team.for_each_index(settings.heading_cells, [&](int cell) SORTIE_LAMBDA {
    scan::take_next_anchor(survey, memory.headings[cell]);
  });
  for (int cell = 0; cell < settings.heading_cells; ++cell) {
    const int anchor = memory.headings[cell].anchor;
    if (!memory.has_patch[anchor]) scan::gather_patch(team, survey, memory, anchor);
  }

  const GrowthRules rules(survey, settings);
  const auto patches_of = [&](int points) SORTIE_LAMBDA -> Patches {
    return {.offsets = memory.patches,
            .count = min(survey.count, points),
            .hold_all_points = survey.count <= points};
  };
  const auto score = [&](const StartTable& table, int points) SORTIE_LAMBDA {
    team.for_each_strip(
        {.right = *memory.claimed, .top = 1}, [&](const Strip<Team>& strip) SORTIE_LAMBDA {
          score_starts(strip, table, patches_of(points), rules, rough, settings.min_columns);
        });
  };
  scan::seed_starts(team, settings, patches_of(kPatchPoints), rules, memory);
  score(memory.starts, kScreeningPoints);
  scan::choose_finalists(team, settings, memory);
  score(memory.finalists, kPatchPoints);
  scan::keep_best(team, survey, settings, memory);
}

}  // namespace sortie::minefield
