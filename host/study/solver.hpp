#pragma once

// The search of `solve`. It narrows a bracket, one end of which is shown to meet the requirements
// and the other to fail them. Each trial flies only as many missions as should decide it, and the
// last is on missions that the others did not use. docs/methods/questions.md gives the method.

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "host/study/questions.hpp"

namespace sortie {

struct Attempt {
  double value = 0;
  std::uint64_t missions = 0;
  bool is_confirmation = false;
};

/// An attempt that has been flown.
struct Trial : Attempt {
  std::vector<Judgement> judgements;  // Of each requirement.
};

struct Solution {
  enum class Status : std::uint8_t { kFound, kAlwaysMet, kNeverMet, kUndecided };

  Status status = Status::kUndecided;
  /// The solution or, without one, the value that came nearest to being it.
  double value = 0;
  /// Where the requirements were shown to fail, if they were. The threshold lies between the two.
  std::optional<double> failing{};
  bool is_safe_above = true;
  bool is_within_tolerance = false;
};

/// Every bound in a trial may be wrong with this chance, or with less if a requirement says so.
inline constexpr double kSolvingTail = 0.025;

/// What follows from the trials so far. `missions` is the study's, and the fewest that confirm.
std::variant<Attempt, Solution> next_step(const Solve& solve, std::uint64_t missions,
                                          const std::vector<Trial>& trials);

}  // namespace sortie
