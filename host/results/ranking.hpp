#pragma once

// Multiple comparisons with the best (Hsu, 1984), with Bonferroni's constant as Nelson and Matejcik
// (1995) take it for common random numbers.

#include <optional>
#include <vector>

#include "host/study/study.hpp"

namespace sortie {

/// What a case is ranked on.
struct Standing {
  Verdict verdict = Verdict::kUndecided;
  std::optional<Bounded> figure{};
  /// The margin of its paired difference from its baseline, where that can be trusted.
  std::optional<double> paired_margin{};
};

struct Rank {
  std::optional<std::size_t> place{};  // From 1, among the cases that meet the requirements.
  bool may_be_best = false;
};

/// The chance with which each one-sided comparison may be wrong.
double ranking_tail(const Study& study);

std::vector<Rank> rank_cases(const Study& study, std::vector<Standing> standings);

}  // namespace sortie
