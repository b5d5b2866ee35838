#pragma once

// A survey's points and window in single precision, which is enough for the search. Places are
// measured from the middle of the points. A grid of cells finds the points near a slot.

#include <cassert>
#include <cstdint>

#include "kernels/core/arena.hpp"
#include "kernels/core/sort_key.hpp"
#include "kernels/core/team.hpp"
#include "kernels/missions/minefield/model/fit_settings.hpp"
#include "kernels/missions/minefield/model/survey.hpp"

namespace sortie::minefield {

class RoughSurvey {
 public:
  SORTIE_INLINE RoughSurvey(Arena& arena, const Capacity& capacity)
      : frame_(arena.take<Frame>(1)),
        edges_(arena.take<BasicEdge<float>>(capacity.edges())),
        points_(arena.take<Pair<float>>(capacity.points)),
        keys_(arena.take<std::uint64_t>(capacity.points)),
        places_by_cell_(arena.take<Pair<float>>(capacity.points)),
        points_by_cell_(arena.take<std::int32_t>(capacity.points)),
        firsts_(arena.take<std::int32_t>(kCellsPerPoint * capacity.points + 1)) {}

  /// The survey must have a point.
  template <LaneTeam Team>
  SORTIE_INLINE void build(const Team& team, const Survey& survey) const {
    team.once([&]() SORTIE_LAMBDA { *frame_ = frame_of(survey); });
    const Frame& frame = *frame_;
    team.for_each_index(survey.window.outline.count, [&](int index) SORTIE_LAMBDA {
      const auto& [from, to] = survey.window.outline.edges[index];
      edges_[index] = {.from = rounded(from), .to = rounded(to)};
    });
    team.for_each_index(survey.count, [&](int point) SORTIE_LAMBDA {
      const Pair<float> place = points_[point] = pair_of(rounded(survey.points[point]));
      keys_[point] =
          sort_key(frame.y.cell_at(place.y) * frame.x.cells + frame.x.cell_at(place.x), point);
    });
    team.sort(keys_, survey.count);
    team.for_each_index(survey.count + 1, [&](int rank) SORTIE_LAMBDA {
      const int before = rank == 0 ? -1 : order_in(keys_[rank - 1]);
      const int own = rank == survey.count ? frame.x.cells * frame.y.cells : order_in(keys_[rank]);
      for (int cell = before + 1; cell <= own; ++cell) firsts_[cell] = rank;
      if (rank == survey.count) return;
      points_by_cell_[rank] = index_in(keys_[rank]);
      places_by_cell_[rank] = points_[index_in(keys_[rank])];
    });
  }

  [[nodiscard]] SORTIE_INLINE const Vec& middle() const { return frame_->middle; }
  /// No coordinate of a point is larger.
  [[nodiscard]] SORTIE_INLINE double extent() const { return frame_->extent; }
  [[nodiscard]] SORTIE_INLINE const BasicWindow<float>& window() const { return frame_->window; }
  [[nodiscard]] SORTIE_INLINE const Pair<float>* points() const { return points_; }

  /// For each `wanted` lane, visits every point within `half` of `centre` on both axes, and a few
  /// more. `visit(lanes, place, point_of)` gets the point's number from `point_of()`.
  template <class Mask, class Float, class Visit>
  SORTIE_INLINE void for_each_near(Mask wanted, Pair<Float> centre, Pair<Float> half,
                                   const Visit& visit) const {
    const Axis x = frame_->x;
    const Axis y = frame_->y;
    const auto left = x.cell_at(centre.x - half.x);
    const auto right = x.cell_at(centre.x + half.x) + 1;
    const auto top = only_if(wanted, y.cell_at(centre.y + half.y) + 1);
    for (auto band = y.cell_at(centre.y - half.y); any_lane(band < top); band = band + 1) {
      const auto first_cell = only_if(band < top, band * x.cells);
      const auto end = only_if(band < top, gather(firsts_, first_cell + right));
      for (auto next = gather(firsts_, first_cell + left); any_lane(next < end); next = next + 1) {
        const auto rank = only_if(next < end, next);
        visit(next < end, gather_fields(places_by_cell_, rank),
              [&]() SORTIE_LAMBDA { return gather(points_by_cell_, rank); });
      }
    }
  }

 private:
  // A search pays for each band of cells that it crosses, but not for each cell. So bands are about
  // as high as the points are apart, and their cells are narrower.
  static constexpr int kCellsPerPoint = 4;

  struct Axis {
    float low, cells_per_metre;
    int cells;

    template <class Float>
    [[nodiscard]] SORTIE_INLINE auto cell_at(Float place) const -> decltype(truncate(place)) {
      return truncate(clamped((place - low) * cells_per_metre, to_float(cells - 1)));
    }
  };

  struct Frame {
    Vec middle;
    double extent;
    BasicWindow<float> window;
    Axis x, y;
  };

  [[nodiscard]] SORTIE_INLINE Eigen::Vector2f rounded(const Vec& place) const {
    return (place - middle()).cast<float>();
  }

  [[nodiscard]] SORTIE_INLINE Frame frame_of(const Survey& survey) const {
    constexpr double kLeastHalf = 1e-9;  // For points that all lie on one line.
    assert(survey.count > 0);
    Window box = Window::at(survey.points[0]);
    for (int point = 1; point < survey.count; ++point) box.take_in(survey.points[point]);
    const Vec middle = (box.low + box.high) / 2;
    const Vec half = ((box.high - box.low) / 2).cwiseMax(double{kLeastHalf});
    const auto axis = [](double reach, int cells) SORTIE_LAMBDA -> Axis {
      return {static_cast<float>(-reach), static_cast<float>(cells / (2 * reach)), cells};
    };
    const int bands =
        static_cast<int>(min(::sqrt(survey.count * half.y() / half.x()) + 1, 1.0 * survey.count));
    const Window& window = survey.window;
    return {.middle = middle,
            .extent = max(half.x(), half.y()),
            .window = {.low = (window.low - middle).cast<float>(),
                       .high = (window.high - middle).cast<float>(),
                       .outline = {.edges = edges_, .count = window.outline.count}},
            .x = axis(half.x(), kCellsPerPoint * survey.count / bands),
            .y = axis(half.y(), bands)};
  }

  Frame* frame_;
  BasicEdge<float>* edges_;
  Pair<float>* points_;
  std::uint64_t* keys_;
  Pair<float>* places_by_cell_;
  std::int32_t* points_by_cell_;
  std::int32_t* firsts_;  // Where each cell begins among them.
};

}  // namespace sortie::minefield
