#pragma once

// Whether a slot holds a mine: a slot may have been left empty, and a pattern may have ended.

#include <span>
#include <vector>

#include "host/layout/model/piece.hpp"

namespace sortie::layout {

/// Gaps in a piece are either all mines that the search missed, or partly slots without a mine.
class Occupancy {
 public:
  Occupancy(const Survey& survey, const Piece& piece);

  /// The share of the piece's searched slots that hold a find.
  [[nodiscard]] double found() const { return found_; }
  /// The chance that a slot which the pattern reaches holds an unfound mine. `found` is the share
  /// of like slots that hold a find, and `searched` the chance that this one lies in searched
  /// ground.
  [[nodiscard]] double unfound(double found, double searched) const;

 private:
  double detection_, found_;
  double full_;  // The chance that every slot holds a mine.
};

/// A slot past a row's last find, or a row past a lattice's last.
struct Onward {
  double empty;     // How many searched slots it has. None of them holds a find.
  double searched;  // The share of it that was searched.
};

struct Fate {
  double reached;  // The chance that the pattern goes on this far.
  double changed;  // The chance that it has changed before this, in ground that was not searched.
};

/// A priori a pattern lasts n more steps with the chance life / (life + n). Each empty searched
/// slot on the way is evidence that it has ended, whose prior is multiplied by `ending`.
std::vector<Fate> fates_of(std::span<const Onward> way, double life, double found,
                           double ending = 1);

}  // namespace sortie::layout
