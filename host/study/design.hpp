#pragma once

// A study's cases: its variants, which change slowest, crossed with its sweep's keys in the order
// written.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "host/model/kind.hpp"

namespace sortie {

inline constexpr std::size_t kMostCases = 100'000;

struct Case {
  std::string name;
  Json parameters;  // The swept keys' values.
  Settings scenario;
};

class Design {
 public:
  Design(const MissionKind& kind, const Json& variants, const Json& sweep, const Json& compare);

  [[nodiscard]] std::size_t cases() const {
    return std::max<std::size_t>(variants_.size(), 1) * points_;
  }
  /// Each variant has this many cases in a row.
  [[nodiscard]] std::size_t points() const { return points_; }
  [[nodiscard]] Case case_at(std::size_t index, const Settings& base) const;
  /// The case that this one is compared with. A baseline is its own.
  [[nodiscard]] std::size_t baseline_of(std::size_t index) const;

  [[nodiscard]] std::vector<std::string> swept_keys() const;
  /// Every value that a variant or the sweep gives to `key`.
  [[nodiscard]] std::vector<Json> values_of(const std::string& key) const;
  /// Whether a variant or the sweep gives `key` its value in that case.
  [[nodiscard]] bool sets(const std::string& key, std::size_t index) const;
  /// Whether no case takes `key` from the scenario.
  [[nodiscard]] bool always_sets(const std::string& key) const;

  /// `variants`, `sweep` and `compare`, in canonical form.
  [[nodiscard]] Json resolved() const;

 private:
  struct Variant {
    std::string name;
    Json values;  // By dotted key.
  };
  struct Axis {
    std::string key;
    std::vector<Json> values;
  };

  void add_axes(const MissionKind& kind, const std::string& key, const Json& values);
  void choose_baseline(const Json& compare);

  std::vector<Variant> variants_;
  std::vector<Axis> axes_;
  std::size_t points_ = 1;               // Of the sweep.
  std::optional<std::size_t> baseline_;  // A variant's index; none for no comparisons.
};

/// A value as it stands in a case's name or in a table.
std::string plain_text(const Json& value);

}  // namespace sortie
