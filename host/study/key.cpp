#include "host/study/key.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace sortie {
namespace {

using Admitted = std::optional<Json>;

template <class Test>
Domain numbers(std::string description, Test allowed) {
  return {std::move(description), [allowed](const Json& value) -> Admitted {
            if (!value.is_number() || !allowed(value.get<double>())) return std::nullopt;
            return Json(value.get<double>() + 0.0);  // Adding zero turns -0 into 0.
          }};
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
                 [=](double value) { return value >= least && value <= most; });
}

Domain number_above(double low, double most) {
  return numbers(fmt::format("a number above {:g} and at most {:g}", low, most),
                 [=](double value) { return value > low && value <= most; });
}

Domain whole_number(std::uint64_t least, std::uint64_t most) {
  return {fmt::format("a whole number from {} to {}", least, most),
          [=](const Json& value) -> Admitted {
            const auto whole = as_whole(value);
            if (!whole || *whole < least || *whole > most) return std::nullopt;
            return Json(*whole);
          }};
}

Domain one_of(const std::vector<std::string>& words) {
  return {fmt::format("one of \"{}\"", fmt::join(words, "\", \"")),
          [=](const Json& value) -> Admitted {
            if (!value.is_string() || std::ranges::count(words, value.get<std::string>()) == 0)
              return std::nullopt;
            return value;
          }};
}

Domain text() { return shaped("text in double quotes", &Json::is_string); }

Domain yes_or_no() { return shaped("true or false", &Json::is_boolean); }

Domain shaped(std::string description, bool (Json::*has_shape)() const noexcept) {
  return {std::move(description),
          [=](const Json& value) { return (value.*has_shape)() ? Admitted(value) : std::nullopt; }};
}

Domain file_name() {
  return {.description = "a file's path",
          .admit =
              [](const Json& value) {
                return value.is_string() && value != "" ? Admitted(value) : std::nullopt;
              },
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
          .names_a_file = true};
}

Domain pair_of(const Domain& element) {
  return {fmt::format("[x, y], each {}", element.description), [=](const Json& value) -> Admitted {
            if (!value.is_array() || value.size() != 2) return std::nullopt;
            const Admitted x = element.admit(value[0]);
            const Admitted y = element.admit(value[1]);
            if (!x || !y) return std::nullopt;
            return Json::array({*x, *y});
          }};
}

Domain or_null(const Domain& domain, const std::string& meaning) {
  return {
      fmt::format("{}, or null for {}", domain.description, meaning),
      [=](const Json& value) { return value.is_null() ? Admitted(value) : domain.admit(value); },
      domain.names_a_file};
}

}  // namespace sortie
