#pragma once

// A study's cases, as a table. Each column is a factor, such as the variant or one swept key, and
// each row is a case, with one level of every factor. sweep.hpp makes such a table.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "host/config/settings.hpp"

namespace sortie {

inline constexpr std::size_t kMostCases = 100'000;

struct Case {
  std::string name;
  Json parameters;  // The swept keys' values.
  Settings scenario;
};

struct Level {
  std::string label;             // Its part of a case's name.
  Json values;                   // What it changes in the scenario, by dotted key.
  std::optional<double> cost{};  // Of a variant, to rank by.
};

struct Factor {
  std::string key;  // The one that every level sets. It is empty for a study's variants.
  std::vector<Level> levels;
};

class Design {
 public:
  /// No two factors may set the same key. `resolved` holds the keys of a study that describe it.
  Design(std::vector<Factor> factors, Json resolved);

  /// `levels` has an index for each factor, and `baseline` is the case to compare this one with.
  void add_case(std::span<const std::uint32_t> levels, std::size_t baseline);

  [[nodiscard]] std::size_t cases() const { return baselines_.size(); }
  [[nodiscard]] Case case_at(std::size_t index, const Settings& base) const;
  /// The case that this one is compared with. A baseline is its own.
  [[nodiscard]] std::size_t baseline_of(std::size_t index) const { return baselines_.at(index); }

  /// What its variant states.
  [[nodiscard]] std::optional<double> cost_of(std::size_t index) const;
  [[nodiscard]] const std::vector<Factor>& factors() const { return factors_; }
  [[nodiscard]] const Level& level_of(std::size_t index, std::size_t factor) const;

  struct Span {
    std::size_t first, last;
  };
  /// The first and the last case of each variant, or of the whole study if it has no variants.
  [[nodiscard]] std::vector<Span> variant_spans() const;

  [[nodiscard]] std::vector<std::string> swept_keys() const;
  /// Every value that some level gives to `key`.
  [[nodiscard]] std::vector<Json> values_of(const std::string& key) const;
  /// Whether one of that case's levels gives `key` its value.
  [[nodiscard]] bool sets(const std::string& key, std::size_t index) const;
  /// Whether no case takes `key` from the scenario.
  [[nodiscard]] bool always_sets(const std::string& key) const;

  [[nodiscard]] const Json& resolved() const { return resolved_; }

 private:
  std::vector<Factor> factors_;
  std::vector<std::uint32_t> levels_;  // Row by row.
  std::vector<std::size_t> baselines_;
  Json resolved_;
};

/// A value as it stands in a case's name or in a table.
std::string plain_text(const Json& value);

}  // namespace sortie
