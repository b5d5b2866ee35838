#pragma once

// The plain data of a search for a pattern, which a host can handle without the search itself.

#include <cstdint>

#include "kernels/core/scalar_lanes.hpp"

namespace sortie::minefield {

struct FitSettings {
  // The patterns that are admitted.
  double min_spacing, max_spacing;  // Along the rows and between them.
  double max_turn;                  // Of the starts. A fit may reach twice this; 0 fixes α at 0.
  int min_columns, max_columns, max_rows;
  // The starts.
  int heading_cells, turn_cells;
  int anchors;         // For each heading; one more is added for each expected clutter point.
  int hidden_columns;  // An anchor is tried in columns 0, 2, ... up to this.
  // What becomes of them.
  int refined, climbed, polish_sweeps;
  int climbs = 8;  // The most that a fit makes.

  [[nodiscard]] SORTIE_INLINE int anchor_columns() const { return hidden_columns / 2 + 1; }

  template <class T>
  [[nodiscard]] SORTIE_INLINE bool admits_spacing(T spacing) const {
    return spacing >= static_cast<T>(min_spacing) && spacing <= static_cast<T>(max_spacing);
  }
};

/// Room for unseen rows on each side of the largest pattern.
inline constexpr int kSpareRows = 4;

/// The most edges of a padded hull of so many points. At most six of its corners are sharper than
/// 60°, and each of those takes two more edges.
SORTIE_INLINE int most_hull_edges(int points) { return points + 12; }

/// The largest problem that a workspace has room for.
struct Capacity {
  int points;
  FitSettings settings;
  // How far a map goes on, beside the rows and behind their first column.
  int spare_rows = kSpareRows;
  int behind = 0;
  int given_edges = 0;  // Of an outline of the searched ground, where that is not the points' hull.

  [[nodiscard]] SORTIE_INLINE int edges() const {
    return max(given_edges, most_hull_edges(points));
  }
  [[nodiscard]] SORTIE_INLINE int rows() const {
    return settings.max_rows + 2 * max(spare_rows, int{kSpareRows});  // The search needs those.
  }
  [[nodiscard]] SORTIE_INLINE int columns() const { return behind + settings.max_columns; }
  [[nodiscard]] SORTIE_INLINE int slots() const { return rows() * columns(); }
};

/// All that a search keeps outside its workspace. It begins as zeros.
struct FitProgress {
  enum class Stage : std::uint8_t { kBegin, kScan, kRefine, kClimb, kPolish, kDone };

  Stage stage;
  std::int32_t climbs;
  std::int32_t trials, leaders;
  std::int32_t step;  // The wave.
  std::int32_t round;
};

struct BlindProgress {
  enum class Stage : std::uint8_t { kSearch, kReestimate, kClimb, kJudge, kDone };

  Stage stage;
  std::int32_t step, climber;
  FitProgress fit;
};

}  // namespace sortie::minefield
