#pragma once

// Runs the `minefield` mission's blind fit on given points.

#include <vector>

#include "host/io/geo/region.hpp"
#include "kernels/backend/cpu/launcher.hpp"
#include "kernels/missions/minefield/selection/blind_problem.hpp"

namespace sortie::layout {

/// Its problem points into it, so it cannot be copied.
class BlindFit {
 public:
  /// Without a `searched` region, the points' hull is taken.
  BlindFit(std::vector<Vec> points, minefield::Knowledge known, const Region& searched,
           cpu::Isa isa);
  BlindFit(const BlindFit&) = delete;
  BlindFit& operator=(const BlindFit&) = delete;

  [[nodiscard]] const minefield::BlindProblem& problem() const { return problem_; }
  [[nodiscard]] const minefield::Finding& finding() const { return finding_; }
  /// There must be a rival. The fit shares the labels, and must not change them.
  [[nodiscard]] minefield::Fit best() const;

 private:
  std::vector<Vec> points_;
  Boundary boundary_;
  std::vector<Edge> hull_;
  minefield::BlindProblem problem_;
  minefield::Finding finding_;
  std::vector<minefield::Label> labels_;
};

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

}  // namespace sortie::layout
