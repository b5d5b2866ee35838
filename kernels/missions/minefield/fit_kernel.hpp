#pragma once

// A blind fit of given points, as a kind of work item. Its code is in fit_kernel_body.hpp.

#include <cstddef>
#include <cstdint>

#include "kernels/core/work_item.hpp"
#include "kernels/missions/minefield/model/fit_settings.hpp"

namespace sortie::minefield {

struct Knowledge;
struct Edge;

struct FitKernel {
  enum class Metric : std::uint8_t { kScore, kCount };
  static constexpr int kMissionsPerItem = 1;
  static constexpr bool kIsLarge = true;

  struct State {
    bool begun;
    BlindProgress progress;
  };

  Table<Knowledge> known;
  Table<Edge> searched;  // The edges of its outline.
  Table<double> points;  // x and y of each.
  Capacity capacity{};
  std::size_t workspace_bytes = 0;
  int result_words = 0;  // In place of curve samples: the Finding, and then each rival's labels.

  [[nodiscard]] SORTIE_INLINE Needs needs() const {
    return {.workspace_bytes = workspace_bytes, .cells_per_step = 1, .curve_samples = result_words};
  }

  template <class Team>
  SORTIE_TEAM_FN bool advance(const Team& team, const WorkItem& item, State& state) const;
};

}  // namespace sortie::minefield
