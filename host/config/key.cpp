#include "host/config/key.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "host/config/settings.hpp"

namespace sortie {
namespace {

using Admitted = std::optional<Json>;

Domain numbers(std::string description, NumberRange range) {
  return {.description = std::move(description),
          .admit = [range](const Json& value) -> Admitted {
            if (!value.is_number() || !range.contains(value.get<double>())) return std::nullopt;
            return Json(value.get<double>() + 0.0);  // Adding zero turns -0 into 0.
          },
          .schema = {{"type", "number"},
                     {range.excludes_least ? "exclusiveMinimum" : "minimum", range.least},
                     {"maximum", range.most}},
          .range = range};
}

/// 1e6 and 20.0 are whole numbers too.
std::optional<std::uint64_t> as_whole(const Json& value) {
  if (value.is_number_unsigned()) return value.get<std::uint64_t>();
  if (!value.is_number()) return std::nullopt;
  const auto number = value.get<double>();
  if (number < 0 || number > 0x1p53 || number != std::floor(number)) return std::nullopt;
  return static_cast<std::uint64_t>(number);
}

}  // namespace

Domain number_from(double least, double most) {
  return numbers(fmt::format("a number from {:g} to {:g}", least, most),
                 {.least = least, .most = most});
}

Domain number_above(double low, double most) {
  return numbers(fmt::format("a number above {:g} and at most {:g}", low, most),
                 {.least = low, .most = most, .excludes_least = true});
}

Domain whole_number(std::uint64_t least, std::uint64_t most) {
  return {.description = fmt::format("a whole number from {} to {}", least, most),
          .admit = [=](const Json& value) -> Admitted {
            const auto whole = as_whole(value);
            if (!whole || *whole < least || *whole > most) return std::nullopt;
            return Json(*whole);
          },
          .schema = {{"type", "integer"}, {"minimum", least}, {"maximum", most}},
          .range = {{.least = static_cast<double>(least),
                     .most = static_cast<double>(most),
                     .is_whole = true}}};
}

Domain one_of(const std::vector<std::string>& words) {
  return {fmt::format("one of \"{}\"", fmt::join(words, "\", \"")),
          [=](const Json& value) -> Admitted {
            if (!value.is_string() || std::ranges::count(words, value.get<std::string>()) == 0)
              return std::nullopt;
            return value;
          },
          {{"enum", words}}};
}

Domain text() { return shaped("text in double quotes", Json::value_t::string); }

Domain yes_or_no() { return shaped("true or false", Json::value_t::boolean); }

Domain shaped(std::string description, Json::value_t type) {
  return {std::move(description),
          [=](const Json& value) { return value.type() == type ? Admitted(value) : std::nullopt; },
          {{"type", Json(type).type_name()}}};
}

Domain file_name() {
  return {.description = "a file's path",
          .admit =
              [](const Json& value) {
                return value.is_string() && !value.get<std::string>().empty() ? Admitted(value)
                                                                              : std::nullopt;
              },
          .schema = {{"type", "string"}, {"minLength", 1}},
          .names_a_file = true};
}

Domain file_or_rows(const std::string& rows) {
  return {.description = fmt::format("a file's path, or a list of {}", rows),
          .admit =
              [](const Json& value) {
                if (value.is_array()) return Admitted(value);
                return file_name().admit(
                    value.is_object() && value.size() == 1 ? value.value("file", Json()) : value);
              },
          .schema = {{"type", Json::array({"string", "array", "object"})}},
          .names_a_file = true};
}

Domain list_of(std::size_t length, const Domain& element, const std::string& form) {
  return {
      fmt::format("{}, each {}", form, element.description),
      [=](const Json& value) -> Admitted {
        if (!value.is_array() || value.size() != length) return std::nullopt;
        Json list = Json::array();
        for (const Json& each : value) {
          const Admitted admitted = element.admit(each);
          if (!admitted) return std::nullopt;
          list.push_back(*admitted);
        }
        return list;
      },
      {{"type", "array"}, {"items", element.schema}, {"minItems", length}, {"maxItems", length}}};
}

Domain pair_of(const Domain& element) { return list_of(2, element, "[x, y]"); }

Domain or_null(const Domain& domain, const std::string& meaning) {
  return {
      fmt::format("{}, or null for {}", domain.description, meaning),
      [=](const Json& value) { return value.is_null() ? Admitted(value) : domain.admit(value); },
      {{"anyOf", Json::array({domain.schema, {{"type", "null"}}})}},
      domain.names_a_file,
      domain.range,
      domain.lists_files};
}

Condition with_value(const std::string& name, const std::vector<Json>& values) {
  std::vector<std::string> texts(values.size());
  std::ranges::transform(values, texts.begin(), [](const Json& value) { return value.dump(); });
  return {fmt::format("where {} is {}", name, fmt::join(texts, " or ")),
          [=](const Settings& scenario) { return std::ranges::count(values, scenario[name]) > 0; }};
}

Condition with_any_of(const std::vector<std::string>& names) {
  return {fmt::format("with {}", fmt::join(names, " or ")), [=](const Settings& scenario) {
            return std::ranges::any_of(names, [&](const auto& name) { return scenario.has(name); });
          }};
}

Condition without(const std::vector<std::string>& names) {
  return {fmt::format("without {}", fmt::join(names, " or ")),
          std::not_fn(with_any_of(names).holds)};
}

Condition operator&&(const Condition& first, const Condition& second) {
  if (!first.holds) return second;
  if (!second.holds) return first;
  return {
      fmt::format("{}, and {}", first.description, second.description),
      [=](const Settings& scenario) { return first.holds(scenario) && second.holds(scenario); }};
}

Condition operator||(const Condition& first, const Condition& second) {
  return {
      fmt::format("{}, or {}", first.description, second.description),
      [=](const Settings& scenario) { return first.holds(scenario) || second.holds(scenario); }};
}

}  // namespace sortie
