#pragma once

// Lengths, times, speeds and angles as people write them, such as "1 NM", "8 h" or "3 kn".

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "host/base/json.hpp"

namespace sortie {

enum class Dimension : std::uint8_t { kLength, kTime, kSpeed, kAngle };

struct Unit {
  Dimension dimension;
  /// In metres, seconds, metres a second or degrees. The extra digits make "0.07 km" exactly 70.
  long double size;
};

/// By its symbol or its name, in any case. A length over a time, such as "km/h", is a speed.
std::optional<Unit> unit_named(std::string_view name);

/// The name of the unit in the first quantity of a value, at any depth, as it was typed.
std::optional<std::string> unit_typed_in(const Json& value);

/// Replaces each quantity in a value, at any depth, by its number in the unit of that name. Throws
/// InputError, naming `key`, for a number whose unit is unknown, or measures something else. All
/// other text, and any value whose unit is not one of these, is left alone.
Json in_unit(const Json& value, std::string_view unit, std::string_view key);

}  // namespace sortie
