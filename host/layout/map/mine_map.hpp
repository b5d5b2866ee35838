#pragma once

// Where the unfound mines are expected: in the pieces' open slots, near those where a pattern may
// have changed, and at a low density anywhere.

#include <vector>

#include "host/layout/search/layout.hpp"

namespace sortie::layout {

/// The share of a mine's distribution that its ellipse holds.
inline constexpr double kEllipseShare = 0.95;

/// A place to look.
struct Place {
  int piece;  // In the best explanation.
  Slot slot;
  Gaussian mine;
  double probability;  // That an unfound mine lies in its ellipse.
};

/// So many mines are expected with this distribution.
struct Expected {
  Gaussian mine;
  double count;
};

class MineMap {
 public:
  /// The layout must have rows, and the survey must outlive the map.
  MineMap(const Survey& survey, const Layout& layout, const Region& area);

  [[nodiscard]] const Survey& survey() const { return survey_; }
  [[nodiscard]] const Ground& area() const { return area_; }
  /// The best explanation's open slots in the area, with the most finds for the effort first.
  [[nodiscard]] const std::vector<Place>& places() const { return places_; }

  // The parts of the density, over all explanations. The last two are as if nothing were searched.
  [[nodiscard]] const std::vector<Expected>& in_slots() const { return in_slots_; }
  [[nodiscard]] const std::vector<Expected>& changed() const { return changed_; }
  [[nodiscard]] double floor() const { return floor_; }  // For each square metre.

 private:
  const Survey& survey_;
  Ground area_;
  std::vector<Place> places_;
  std::vector<Expected> in_slots_, changed_;
  double floor_ = 0;
};

}  // namespace sortie::layout
