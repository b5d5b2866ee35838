#pragma once

// A key is declared once. Parsing, checks, `--set`, the resolved study and the manual follow from
// that.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "host/base/json.hpp"

namespace sortie {

/// The bounds of a key that is a number.
struct NumberRange {
  double least, most;
  bool excludes_least = false;
  bool is_whole = false;

  [[nodiscard]] bool contains(double value) const {
    return (excludes_least ? value > least : value >= least) && value <= most;
  }
};

/// The values that a key takes.
struct Domain {
  std::string description;  // Completes "give ...".
  /// The value in its one canonical form, or nothing if it is not allowed.
  std::function<std::optional<Json>(const Json&)> admit;
  Json schema;                         // The same, as far as JSON Schema can say it.
  bool names_a_file = false;           // Where its value is text.
  std::optional<NumberRange> range{};  // Where its value is a number.
  bool lists_files = false;            // Where its value is a list, each text in it names a file.
};

Domain number_from(double least, double most);
Domain number_above(double low, double most);
Domain whole_number(std::uint64_t least, std::uint64_t most);
Domain one_of(const std::vector<std::string>& words);
Domain text();
Domain yes_or_no();
/// For a value whose insides are checked elsewhere.
Domain shaped(std::string description, Json::value_t type);
Domain file_name();
/// A file, or else its rows written out.
Domain file_or_rows(const std::string& rows);
/// `form` shows the list, as in "[x, y]".
Domain list_of(std::size_t length, const Domain& element, const std::string& form);
Domain pair_of(const Domain& element);
Domain or_null(const Domain& domain, const std::string& meaning);

class Settings;

/// When a key has an effect on a scenario's results.
struct Condition {
  std::string description{};                     // Completes "it has an effect only ...".
  std::function<bool(const Settings&)> holds{};  // Always, if this is empty.
};

/// "With `name` at one of `values`", "with any of `names` given", and "with none of them given".
Condition with_value(const std::string& name, const std::vector<Json>& values);
Condition with_any_of(const std::vector<std::string>& names);
Condition without(const std::vector<std::string>& names);
Condition operator&&(const Condition& first, const Condition& second);
Condition operator||(const Condition& first, const Condition& second);

/// A default that follows other keys.
struct DerivedDefault {
  std::vector<std::string> from{};  // Those keys.
  std::function<Json(const Settings&)> value{};
};

struct Key {
  std::string name;  // Dotted, as in `--set`.
  Json fallback;
  Domain domain;
  std::string unit;
  std::string help;
  Condition effect{};
  /// It replaces `fallback` wherever the key is not stated, or is null.
  DerivedDefault derived{};
  bool is_extra = false;  // Its null means that a feature is off, which is no default to report.

  [[nodiscard]] bool has_effect_on(const Settings& scenario) const {
    return !effect.holds || effect.holds(scenario);
  }
};

}  // namespace sortie
