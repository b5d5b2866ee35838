#pragma once

// A study's `uncertain`, `sampling`, `sensitivity`, `solve` and `rank`.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "host/study/design.hpp"
#include "host/study/goals.hpp"
#include "host/study/inputs.hpp"

namespace sortie {

inline constexpr std::uint64_t kMostPoints = 65'536;

struct Sampling {
  std::optional<std::uint64_t> points{};  // They follow the number of missions by default.
  std::uint64_t min_missions = 0;         // At each.
};

struct Solve {
  const Key* key = nullptr;
  double low = 0, high = 0;
  double tolerance = 0;
  std::optional<std::uint64_t> max_missions{};

  /// At any one value, in a study of so many `missions`.
  [[nodiscard]] std::uint64_t most_missions(std::uint64_t missions) const {
    return max_missions.value_or(std::min(16 * missions, kMostMissions));
  }
  [[nodiscard]] bool is_whole() const { return key->domain.range.value().is_whole; }
};

struct Ranking {
  std::string by;
  std::optional<Statistic> statistic{};  // Unless it is by a key, or by the variants' costs.
  bool is_by_cost = false;
  bool lowest_is_best = true;
};

struct Questions {
  /// Throws InputError where they contradict each other, or the rest of the study.
  Questions(const MissionKind& kind, const Settings& top, const Design& design);

  /// Whether the scenario's value of a key gives way to a sampled or a solved one.
  [[nodiscard]] bool leave_open(const std::string& key) const;
  /// Values that such a key may take: all of a choice, and else its ends.
  [[nodiscard]] std::vector<Json> values_of(const std::string& key) const;

  std::vector<UncertainInput> inputs;
  Sampling sampling;
  const MetricInfo* sensitivity_metric = nullptr;
  std::optional<Solve> solve;
  std::optional<Ranking> ranking;
  Json resolved = Json::object();  // The keys of a study that describe them.
};

std::vector<Key> sampling_keys();
std::vector<Key> sensitivity_keys(const Domain& metrics);
std::vector<Key> solve_keys();
std::vector<Key> rank_keys();

}  // namespace sortie
