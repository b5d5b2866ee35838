#pragma once

// A group is up to 16 cases with one baseline, which fly each block of missions together so that
// their differences can be paired. It is the unit of scheduling and of checkpoints.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "host/stats/bytes.hpp"
#include "host/study/study.hpp"

namespace sortie {

/// The indices of its cases. A baseline comes first in the first group that is compared with it.
using ComparisonGroup = std::vector<std::size_t>;
std::vector<ComparisonGroup> form_groups(const Design& design);

/// What is kept of some missions of one case.
struct Sums {
  Tally tally{0, 0};
  std::vector<Distribution> differences{};  // From the baseline, by metric; none if not paired.

  void merge(const Sums& other);
  void write(ByteWriter& bytes) const;
  static Sums read(ByteReader& bytes);
};

/// A case's missions are cut into stages at doubling counts, where any `stop` is tested, and each
/// stage keeps its own sums. So shards can be merged up to the count that passes, a pair can end at
/// the earlier stop, and a report can show convergence.
std::size_t stage_of(const Study& study, std::uint64_t mission);
std::uint64_t stage_end(const Study& study, std::size_t stage);

struct CaseSums {
  std::vector<Sums> stages;
  bool stopped = false;  // At the end of its last stage.

  void add(std::size_t stage, const Sums& sums);
  /// Tests the study's `stop` on case `index` at the end of `stage`. If it passes, later stages are
  /// dropped.
  void test_stop(const Study& study, std::size_t index, std::size_t stage, Estimator& estimator);
  /// Of the first `count` stages, or of all.
  [[nodiscard]] Sums total(std::size_t count = SIZE_MAX) const;

  void write(ByteWriter& bytes) const;
  static CaseSums read(ByteReader& bytes);
};

struct GroupSums {
  /// Every mission below it is in the sums, unless it is another shard's.
  std::uint64_t frontier = 0;
  std::vector<CaseSums> cases;

  [[nodiscard]] bool finished(const Study& study) const;

  [[nodiscard]] std::string pack() const;
  /// No bytes give a group that has not flown yet.
  static GroupSums unpack(std::string_view bytes, const ComparisonGroup& group);
};

/// Each group's sums, packed.
using PackedGroups = std::vector<std::string>;

}  // namespace sortie
