#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "host/mission/kind.hpp"

namespace sortie {

inline constexpr int kFormat = 1;  // Of studies and results.

/// The keys at the top of a study.
std::span<const Key> study_keys();

/// A study, checked key by key and with every default filled in.
class Study {
 public:
  explicit Study(const Json& document);

  /// `source` is a JSON file, or else the name of a bundled study.
  static Study load(const std::string& source);

  /// Changes `seed`, `missions` or `name`.
  void set(const std::string& key, const Json& value) { top_.set(key, value); }
  /// Applies `key=value` to the scenario.
  void set_in_scenario(std::string_view assignment);

  [[nodiscard]] const MissionKind& kind() const { return *kind_; }
  [[nodiscard]] const Settings& scenario() const { return scenario_; }
  [[nodiscard]] std::string name() const { return top_.word("name"); }
  [[nodiscard]] std::uint64_t seed() const { return top_["seed"].get<std::uint64_t>(); }
  [[nodiscard]] std::uint64_t missions() const { return top_["missions"].get<std::uint64_t>(); }

  /// A document that gives this very study.
  [[nodiscard]] Json resolved() const;

 private:
  Settings top_;
  const MissionKind* kind_;
  Settings scenario_;
};

}  // namespace sortie
