#pragma once

#include <vector>

#include "host/io/geo/region.hpp"
#include "kernels/backend/cpu/launcher.hpp"
#include "kernels/missions/minefield/selection/blind_problem.hpp"

namespace sortie::fitting {

/// Points, and what is known of them, made ready to fly. Its problem points into it, so it stays
/// put.
class Question {
 public:
  /// Without a `searched` region, the points' hull is taken.
  Question(std::vector<Vec> points, minefield::Knowledge known, const Region& searched);
  Question(const Question&) = delete;
  Question& operator=(const Question&) = delete;

  [[nodiscard]] const std::vector<Vec>& points() const { return points_; }
  [[nodiscard]] const Region& searched() const { return searched_; }
  [[nodiscard]] const minefield::BlindProblem& problem() const { return problem_; }

 private:
  std::vector<Vec> points_;
  Region searched_;
  Boundary boundary_;
  std::vector<Edge> hull_;
  minefield::BlindProblem problem_;
};

struct Solution {
  minefield::Finding finding;
  std::vector<std::vector<minefield::Label>> labels;  // Of each rival.

  [[nodiscard]] bool has_map() const { return finding.verdict != minefield::Verdict::kNone; }
  /// It shares the labels, and must not change them.
  [[nodiscard]] minefield::Fit fit(int place) const;
};

Solution solve(const Question& question, cpu::Isa isa);

/// The memory in which the host runs a part of the kernels: a `Memory` made from an arena and a
/// capacity.
template <class Memory>
class Scratch {
 public:
  explicit Scratch(const minefield::Capacity& capacity)
      : bytes_(bytes_for<Memory>(capacity)), memory_(memory_in<Memory>(bytes_.data(), capacity)) {}

  const Memory& operator*() const { return memory_; }

 private:
  std::vector<std::byte> bytes_;

  Memory memory_;
};

}  // namespace sortie::fitting
