#include "host/config/units.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string.hpp>
#include <cctype>
#include <charconv>
#include <numbers>
#include <regex>
#include <string>

#include "host/base/error.hpp"
#include "host/config/json_text.hpp"

namespace sortie {
namespace {

struct NamedUnit {
  Unit unit;
  std::string_view names;  // Each between bars, in lower case and without spaces.
};

using enum Dimension;
constexpr std::array<NamedUnit, 23> kUnits{{
    {{kLength, 1}, "|m|metre|meter|metro|metri|mètre|mtr|м|"},
    {{kLength, 1000}, "|km|kilometre|kilometer|км|"},
    {{kLength, 0.01L}, "|cm|centimetre|centimeter|см|"},
    {{kLength, 0.001L}, "|mm|millimetre|millimeter|мм|"},
    {{kLength, 0.0254L}, "|in|inch|inches|"},
    {{kLength, 0.3048L}, "|ft|foot|feet|ift|"},
    {{kLength, 1200.0L / 3937}, "|usft|ftus|usfeet|ussurveyfoot|ussurveyfeet|"},
    {{kLength, 0.9144L}, "|yd|yard|"},
    {{kLength, 914.4L}, "|kyd|kiloyard|"},
    {{kLength, 1.8288L}, "|fathom|"},
    {{kLength, 1609.344L}, "|mi|mile|statutemile|"},
    {{kLength, 1852}, "|nm|nmi|nauticalmile|"},
    {{kLength, 185.2L}, "|cable|"},
    {{kTime, 0.001L}, "|ms|millisecond|"},
    {{kTime, 1}, "|s|sec|second|"},
    {{kTime, 60}, "|min|minute|"},
    {{kTime, 3600}, "|h|hr|hour|"},
    {{kTime, 86'400}, "|d|day|"},
    {{kSpeed, 1852.0L / 3600}, "|kn|kt|knot|"},
    {{kSpeed, 1609.344L / 3600}, "|mph|"},
    {{kSpeed, 1000.0L / 3600}, "|kph|kmh|"},
    {{kAngle, 1}, "|deg|degree|°|"},
    {{kAngle, 180 / std::numbers::pi_v<long double>}, "|rad|radian|"},
}};

std::optional<Unit> simple_unit(std::string_view typed) {
  std::string name = boost::to_lower_copy(std::string(typed));
  std::erase_if(name, boost::is_any_of(" -_.|"));
  const auto find = [](const std::string& word) {
    return std::ranges::find_if(kUnits, [&](const NamedUnit& each) {
      return each.names.contains(fmt::format("|{}|", word));
    });
  };
  const NamedUnit* found = find(name);
  if (found == kUnits.end() && name.ends_with('s')) found = find(name.substr(0, name.size() - 1));
  return found == kUnits.end() ? std::nullopt : std::optional(found->unit);
}

struct Quantity {
  long double number = 0;
  std::string unit;  // As it was typed, and so perhaps unknown.
};

/// Nothing unless the text begins with a number.
std::optional<Quantity> quantity_of(const std::string& text) {
  static const std::regex fixed_space("\u00A0|\u202F");
  const std::string spaced = boost::trim_copy(std::regex_replace(text, fixed_space, " "));
  const char* const last = spaced.data() + spaced.size();
  long double number = 0;
  const auto [end, error] = std::from_chars(spaced.data(), last, number);
  if (error != std::errc() || std::isalpha(static_cast<unsigned char>(spaced.front())) != 0)
    return std::nullopt;
  return Quantity{.number = number, .unit = boost::trim_copy(std::string(end, last))};
}

Json quantity_in(const std::string& text, const Unit& wanted, std::string_view key) {
  constexpr std::array kAdvice{
      R"(a length such as "50 m", in m, km, cm, mm, in, ft, usft, yd, mi or NM)",
      R"(a time such as "8 h", in s, ms, min, h or d)",
      R"(a speed such as "3 kn", in kn, mph, or a length over a time, such as m/s or km/h)",
      R"(an angle such as "30 deg", in deg or rad)"};
  const std::optional<Quantity> quantity = quantity_of(text);
  if (!quantity) return text;
  const std::optional<Unit> unit = unit_named(quantity->unit);
  if (!unit || unit->dimension != wanted.dimension)
    throw InputError("{} is \"{:.60}\"; give a plain number, or {}, with a decimal point if any",
                     key, text, kAdvice.at(static_cast<std::size_t>(wanted.dimension)));
  return static_cast<double>(quantity->number * unit->size / wanted.size);
}

}  // namespace

std::optional<Unit> unit_named(std::string_view name) {
  const std::size_t slash = name.find('/');
  if (slash == std::string_view::npos) return simple_unit(name);
  const std::optional<Unit> length = simple_unit(name.substr(0, slash));
  const std::optional<Unit> time = simple_unit(name.substr(slash + 1));
  if (!length || !time || length->dimension != kLength || time->dimension != kTime)
    return std::nullopt;
  return Unit{kSpeed, length->size / time->size};
}

std::optional<std::string> unit_typed_in(const Json& value) {
  for (const auto& [path, text] : texts_in(value)) {
    const auto quantity = quantity_of(text);
    if (quantity && unit_named(quantity->unit)) return quantity->unit;
  }
  return std::nullopt;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the JSON, which is limited.
Json in_unit(const Json& value, std::string_view unit, std::string_view key) {
  if (value.is_structured()) {
    Json converted = value;
    for (Json& part : converted) part = in_unit(part, unit, key);
    return converted;
  }
  const std::optional<Unit> wanted = value.is_string() ? unit_named(unit) : std::nullopt;
  return wanted ? quantity_in(value.get<std::string>(), *wanted, key) : value;
}

}  // namespace sortie
