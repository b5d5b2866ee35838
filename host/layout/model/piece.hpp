#pragma once

// A piece is a set of finds that one model of rows explains better than clutter does.

#include <functional>
#include <vector>

#include "host/layout/model/shape.hpp"
#include "host/layout/model/survey.hpp"

namespace sortie::layout {

struct Piece {
  Kind kind;
  std::vector<Member> members;  // Sorted by their slots.
  Trend trend;
  Shape shape;
  double score;  // The log Bayes factor against its finds' being clutter.
  int gaps;      // The searched slots without a find that lie between the finds of a row.
  /// Where the mines of some empty slots would lie.
  std::function<std::vector<Gaussian>(const std::vector<Slot>&)> predict;

  [[nodiscard]] int count() const { return static_cast<int>(members.size()); }
};

/// Fits and scores a family or a sheet. A sheet's slots must not all lie in one line.
Piece fit_piece(const Survey& survey, Kind kind, std::vector<Member> members);

/// The empty slots in some ground that lie between the finds of a row.
int count_gaps(const Survey& survey, std::span<const Member> members, const Ground& ground);
/// ln of the chance of so many hits and misses, where the chance of a hit has a beta prior.
double log_chance_of(double hits, double misses, tuning::Beta prior);

/// Marks a piece's finds as no longer free.
void take(const Piece& piece, Free& free);

}  // namespace sortie::layout
