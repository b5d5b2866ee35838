#include "host/study/design.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cassert>
#include <utility>

namespace sortie {

Design::Design(std::vector<Factor> factors, Json resolved)
    : factors_(std::move(factors)), resolved_(std::move(resolved)) {}

void Design::add_case(std::span<const std::uint32_t> levels, std::size_t baseline) {
  assert(levels.size() == factors_.size());
  levels_.insert(levels_.end(), levels.begin(), levels.end());
  baselines_.push_back(baseline);
}

const Level& Design::level_of(std::size_t index, std::size_t factor) const {
  assert(index < cases());
  return factors_[factor].levels.at(levels_[index * factors_.size() + factor]);
}

Case Design::case_at(std::size_t index, const Settings& base) const {
  Case each{.name = "", .parameters = Json::object(), .scenario = base};
  std::vector<std::string_view> labels;
  for (std::size_t factor = 0; factor < factors_.size(); ++factor) {
    const Level& level = level_of(index, factor);
    each.scenario.set("", level.values);
    if (!factors_[factor].key.empty()) each.parameters.update(level.values);
    labels.emplace_back(level.label);
  }
  each.name = fmt::format("{}", fmt::join(labels, ", "));
  return each;
}

std::optional<double> Design::cost_of(std::size_t index) const {
  return factors_.empty() ? std::nullopt : level_of(index, 0).cost;
}

std::vector<Design::Span> Design::variant_spans() const {
  const std::size_t variants = std::ranges::find(factors_, "", &Factor::key) - factors_.begin();
  std::vector<Span> spans{{.first = 0, .last = 0}};
  for (std::size_t index = 1; index < cases(); ++index) {
    if (variants < factors_.size() && &level_of(index, variants) != &level_of(index - 1, variants))
      spans.push_back({.first = index, .last = index});
    spans.back().last = index;
  }
  return spans;
}

std::vector<std::string> Design::swept_keys() const {
  std::vector<std::string> keys;
  for (const Factor& factor : factors_) {
    if (!factor.key.empty()) keys.push_back(factor.key);
  }
  return keys;
}

std::vector<Json> Design::values_of(const std::string& key) const {
  std::vector<Json> values;
  for (const Factor& factor : factors_) {
    for (const Level& level : factor.levels) {
      if (level.values.contains(key)) values.push_back(level.values[key]);
    }
  }
  return values;
}

bool Design::sets(const std::string& key, std::size_t index) const {
  for (std::size_t factor = 0; factor < factors_.size(); ++factor) {
    if (level_of(index, factor).values.contains(key)) return true;
  }
  return false;
}

bool Design::always_sets(const std::string& key) const {
  return std::ranges::any_of(factors_, [&](const Factor& factor) {
    return std::ranges::all_of(factor.levels,
                               [&](const Level& level) { return level.values.contains(key); });
  });
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the value.
std::string plain_text(const Json& value) {
  if (value.is_array() && std::ranges::none_of(value, &Json::is_string)) {
    std::vector<std::string> items;
    for (const Json& item : value) items.push_back(plain_text(item));
    return fmt::format("[{}]", fmt::join(items, ","));
  }
  if (value.is_string()) return value.get<std::string>();
  return value.is_number_float() ? fmt::format("{}", value.get<double>()) : value.dump();
}

}  // namespace sortie
