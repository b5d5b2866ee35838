#pragma once

// All that a fit is given: the finds, the ground that was searched, and what the user knows.

#include <vector>

#include "host/io/geo/region.hpp"
#include "kernels/missions/minefield/selection/blind_data.hpp"

namespace sortie::layout {

/// A region that is quick to ask about. It may be empty.
class Ground {
 public:
  explicit Ground(const Region& region);

  [[nodiscard]] const Region& region() const { return region_; }
  [[nodiscard]] const Boundary& boundary() const { return boundary_; }
  [[nodiscard]] const Window& box() const { return box_; }
  [[nodiscard]] double area() const { return boundary_.outline().area; }
  [[nodiscard]] bool contains(const Vec& place) const {
    return box_.contains(place) && encloses(boundary_.outline(), place);
  }
  /// The chance that a mine lies inside, judged by the nearest edge alone.
  [[nodiscard]] double share_of(const Gaussian& mine) const {
    return region_.empty() ? 0 : math::normal_tail(-boundary_.outline().depth_of(ellipse_of(mine)));
  }

 private:
  Region region_;
  Boundary boundary_;
  Window box_;
};

struct Survey {
  /// Cleared ground counts as searched. Without a `searched` region, so does the finds' hull.
  Survey(std::vector<Vec> finds, const minefield::Knowledge& known, const Region& searched = {},
         const Region& cleared = {});

  [[nodiscard]] int count() const { return static_cast<int>(finds.size()); }
  /// Whether a find is so far from all others that it may be a slip of the pen.
  [[nodiscard]] bool is_remote(int find) const;
  /// The convex hull of the finds that are not remote, grown by so many typical distances.
  [[nodiscard]] Region hull(double padding) const;
  /// The log of the prior odds that a row starts at a given find.
  [[nodiscard]] double log_start() const;
  /// The chance that the search finds a mine in the searched ground, unless the finds say more.
  [[nodiscard]] double detection() const;
  /// The chance that a mine at a place would not have been found.
  [[nodiscard]] double miss_chance_at(const Vec& place) const;
  /// Whether the user's limits allow mines this far apart.
  [[nodiscard]] bool admits_step(double step) const;

  std::vector<Vec> finds;
  minefield::Knowledge known;
  std::vector<std::vector<int>> neighbours;  // Of each find, nearest first.
  std::vector<double> log_clutter;           // ln λ: the density of finds around each one.
  double scale;                              // The median distance to a nearest neighbour.
  bool searched_is_given;
  Ground searched;
  Ground cleared;  // Where every mine was found.
};

/// For each find, whether a search may still use it.
using Free = std::vector<bool>;

}  // namespace sortie::layout
