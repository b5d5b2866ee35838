#pragma once

// How far the `solve` of one case has got, as checkpoints hold it.

#include <optional>
#include <vector>

#include "host/stats/sums.hpp"
#include "host/study/solver.hpp"
#include "host/study/study.hpp"

namespace sortie {

struct Solving {
  std::vector<Trial> trials;
  Round round;  // The one in hand.
  std::optional<Solution> solution;

  static Solving begin(const Study& study);
  /// Judges the round that has ended with these sums, and chooses the next. Returns false if there
  /// is none to fly, because those sums are the results.
  bool move_on(const Study& study, std::size_t case_index, const Sums& sums, bool wants_records);

  /// The `solution` of summary.json.
  [[nodiscard]] Json describe(const Study& study) const;
  /// Where the true threshold lies. An end is infinite where nothing is known of it.
  [[nodiscard]] Interval threshold(const Solve& solve) const;

  void write(ByteWriter& bytes) const;
  static Solving read(ByteReader& bytes);
};

}  // namespace sortie
