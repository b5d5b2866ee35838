#pragma once

// Finds the points in a band of x, so that a slot need not look at all of a large survey.

#include <cstdint>

#include "kernels/core/arena.hpp"
#include "kernels/core/team.hpp"
#include "kernels/missions/minefield/model/survey.hpp"

namespace sortie::minefield {

/// A key for `team.sort`: by `order`, and then by `index`.
SORTIE_INLINE std::uint64_t sort_key(std::uint32_t order, int index) {
  return std::uint64_t{order} << 32 | static_cast<std::uint32_t>(index);
}
SORTIE_INLINE int index_in(std::uint64_t key) { return static_cast<int>(key & 0xFFFFFFFFU); }

/// Cuts the window into as many bands as there are points.
class PointIndex {
 public:
  class Bands {
   public:
    SORTIE_INLINE explicit Bands(const Survey& survey)
        : left_(survey.window.low.x()),
          per_metre_(survey.count / (survey.window.high.x() - left_)),
          last_(survey.count - 1.0) {}

    [[nodiscard]] SORTIE_INLINE int at(double x) const {
      return static_cast<int>(min(max(0.0, (x - left_) * per_metre_), last_));
    }

   private:
    double left_, per_metre_, last_;
  };

  SORTIE_INLINE PointIndex(Arena& arena, int most_points)
      : keys_(arena.take<std::uint64_t>(most_points)),
        firsts_(arena.take<std::int32_t>(most_points + 1)) {}

  template <LaneTeam Team>
  SORTIE_INLINE void build(const Team& team, const Survey& survey) const {
    team.for_each_index(survey.count, [&](int point) SORTIE_LAMBDA {
      keys_[point] = sort_key(Bands(survey).at(survey.points[point].x()), point);
    });
    team.sort(keys_, survey.count);
    team.for_each_index(survey.count + 1, [&](int rank) SORTIE_LAMBDA {
      const int before = rank == 0 ? -1 : static_cast<int>(keys_[rank - 1] >> 32);
      const int own = rank == survey.count ? survey.count : static_cast<int>(keys_[rank] >> 32);
      for (int each = before + 1; each <= own; ++each) firsts_[each] = rank;
    });
  }

  /// Visits every point with x from `low` to `high`, and a few more.
  template <class Visit>
  SORTIE_INLINE void for_each_between(const Bands& bands, double low, double high,
                                      const Visit& visit) const {
    const int end = firsts_[bands.at(high) + 1];
    for (int rank = firsts_[bands.at(low)]; rank < end; ++rank) visit(index_in(keys_[rank]));
  }

 private:
  std::uint64_t* keys_;   // By band.
  std::int32_t* firsts_;  // Where each band begins among them.
};

}  // namespace sortie::minefield
