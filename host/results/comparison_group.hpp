#pragma once

// The sums of a group of cases, as checkpoints hold them.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/results/solving.hpp"
#include "host/study/groups.hpp"
#include "host/study/study.hpp"

namespace sortie {

/// A case's missions are cut into stages at doubling counts, where any `stop` is tested, and each
/// stage keeps its own sums. So shards can be merged up to the count that passes, a pair can end at
/// the earlier stop, and a report can show convergence. Stages count a Round's units.
std::size_t stage_of(const Study& study, std::uint64_t mission);
std::uint64_t stage_end(const Study& study, std::size_t stage);

struct CaseSums {
  std::vector<Sums> stages;
  bool stopped = false;  // At the end of its last stage.

  void add(std::size_t stage, Sums sums);
  /// Tests the study's `stop` on case `index` at the end of `stage`. If it passes, later stages are
  /// dropped.
  void test_stop(const Study& study, std::size_t index, std::size_t stage, Estimator& estimator);
  /// Of the first `count` stages, or of all.
  [[nodiscard]] Sums total(std::size_t count = SIZE_MAX) const;

  void write(ByteWriter& bytes) const;
  static CaseSums read(ByteReader& bytes);
};

struct GroupSums {
  /// Every unit of the round below it is in the sums, unless it is another shard's.
  std::uint64_t frontier = 0;
  std::vector<CaseSums> cases;
  std::optional<Solving> solving{};  // Once its `solve` has begun. It then has one case.

  [[nodiscard]] Round round(const Study& study) const {
    return solving ? solving->round : study.only_round();
  }
  [[nodiscard]] bool has_ended_round(const Study& study) const;
  [[nodiscard]] bool finished(const Study& study) const;

  [[nodiscard]] std::string pack() const;
  /// No bytes give a group that has not flown yet.
  static GroupSums unpack(std::string_view bytes, const ComparisonGroup& group);
};

/// Each group's sums, packed.
using PackedGroups = std::vector<std::string>;

}  // namespace sortie
