#pragma once

// The little that an answer needs of each case, so that 100,000 of them fit in memory.

#include <cmath>
#include <cstdint>
#include <vector>

#include "host/study/study.hpp"

namespace sortie {

/// A mean or a quantile, with its 95% interval. What is not defined is NaN.
struct Reading {
  double value = NAN, low = NAN, high = NAN;
  double censored_share = 0;
  // Each is true only where it changes what a reader should make of the figure.
  bool is_lower_bound = false, is_doubtful = false;
  bool is_always_zero = false, is_constant = false;

  /// From a metric of summary.json.
  static Reading of(const Json& figures, std::optional<double> quantile = {});
};

struct Digest {
  std::vector<Reading> readings;  // Of each statistic.
  std::uint64_t missions = 0;
  Verdict verdict = Verdict::kMet;
  /// The first statistic is clearly not its baseline's.
  bool differs_from_baseline = false;
  /// Those of its fields in summary.json that answer a question, and the first of its requirements
  /// that has its `verdict`.
  Json answers;

  Digest() = default;
  Digest(const Json& each, const std::vector<Statistic>& statistics);
};

/// A study, with what was found in each case.
struct Findings {
  const Study& study;
  std::vector<Statistic> statistics;
  std::vector<Digest> cases;
  /// The places of the statistics that are worth a reader's time. The first leads the answer.
  std::vector<std::size_t> shown{};

  explicit Findings(const Study& study);
  void choose_shown();

  [[nodiscard]] std::size_t place_of(const Statistic& statistic) const;
  [[nodiscard]] const Reading& lead(std::size_t index) const {
    return cases[index].readings[shown.front()];
  }
  /// The factors of the design that are swept keys with several values, all of them numbers.
  [[nodiscard]] std::vector<std::size_t> numeric_factors() const;
  [[nodiscard]] double level_of(std::size_t index, std::size_t factor) const;
  /// The cases in runs that differ in one factor alone, which ascends in each if it is numeric.
  [[nodiscard]] std::vector<std::vector<std::size_t>> runs_along(std::size_t factor) const;
};

}  // namespace sortie
