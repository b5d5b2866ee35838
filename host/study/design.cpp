#include "host/study/design.hpp"

#include <utility>

#include "host/base/error.hpp"
#include "host/config/json_text.hpp"

namespace sortie {

Design::Design(const MissionKind& kind, const Json& variants, const Json& sweep,
               const Json& compare) {
  Settings scratch(kind.keys);
  for (const auto& variant : variants.items()) {
    reading(fmt::format("variants.{}", variant.key()), [&] {
      if (!variant.value().is_object()) {
        throw InputError("it is {}; give an object of the keys that it changes",
                         quoted_briefly(variant.value()));
      }
      variants_.push_back({.name = variant.key(), .values = scratch.set("", variant.value())});
    });
  }
  reading("sweep", [&] { add_axes(kind, "", sweep); });
  reading("compare", [&] { choose_baseline(compare); });
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as a key has parts.
void Design::add_axes(const MissionKind& kind, const std::string& key, const Json& values) {
  if (values.is_object()) {
    for (const auto& [part, inner] : values.items())
      add_axes(kind, key.empty() ? part : fmt::format("{}.{}", key, part), inner);
    return;
  }
  if (!values.is_array() || values.empty()) {
    throw InputError("{} is {}; give a list of values, such as [1, 2]", key,
                     quoted_briefly(values));
  }
  points_ *= values.size();
  if (cases() > kMostCases) {
    throw InputError(
        "with {} there are {} cases, and the limit is {}; sweep fewer values, or split the study",
        key, cases(), kMostCases);
  }
  if (std::ranges::count(axes_, key, &Axis::key) > 0)
    throw InputError("{} is given twice; keep one", key);
  for (const Variant& variant : variants_) {
    if (variant.values.contains(key))
      throw InputError("{} is also set by the variant {}; keep one", key, variant.name);
  }

  Axis axis{.key = key, .values = {}};
  Settings scratch(kind.keys);
  for (const Json& value : values) {
    const Json given = scratch.set(key, value);
    if (!given.contains(key))
      throw InputError("{} is a section; sweep its keys one by one, or use variants", key);
    axis.values.push_back(given.at(key));
  }
  axes_.push_back(std::move(axis));
}

void Design::choose_baseline(const Json& compare) {
  if (compare == false) return;
  baseline_ = 0;
  if (compare.is_boolean()) return;
  std::vector<std::string> names(variants_.size());
  std::ranges::transform(variants_, names.begin(), &Variant::name);
  const Domain case_zero{"no baseline: without variants, cases are compared with case 0",
                         whole_number(0, 0).admit,
                         {{"const", 0}}};
  const std::vector<Key> keys{
      {"baseline", nullptr, names.empty() ? case_zero : one_of(names), "", ""}};
  Settings settings(keys);
  settings.set("", compare);
  if (settings["baseline"].is_string())
    baseline_ = std::ranges::find(names, settings.word("baseline")) - names.begin();
}

Case Design::case_at(std::size_t index, const Settings& base) const {
  Case each{.name = "", .parameters = Json::object(), .scenario = base};
  std::vector<std::string> parts;
  if (!variants_.empty()) {
    const Variant& variant = variants_[index / points_];
    each.scenario.set("", variant.values);
    parts.push_back(variant.name);
  }
  std::size_t stride = points_;
  for (const Axis& axis : axes_) {
    stride /= axis.values.size();
    const Json& value = axis.values[index / stride % axis.values.size()];
    each.scenario.set(axis.key, value);
    each.parameters[axis.key] = value;
    parts.push_back(fmt::format("{}={}", axis.key, plain_text(value)));
  }
  each.name = fmt::format("{}", fmt::join(parts, ", "));
  return each;
}

std::size_t Design::baseline_of(std::size_t index) const {
  if (!baseline_) return index;
  return variants_.empty() ? 0 : *baseline_ * points_ + index % points_;
}

std::vector<std::string> Design::swept_keys() const {
  std::vector<std::string> keys(axes_.size());
  std::ranges::transform(axes_, keys.begin(), &Axis::key);
  return keys;
}

std::vector<Json> Design::values_of(const std::string& key) const {
  if (const auto axis = std::ranges::find(axes_, key, &Axis::key); axis != axes_.end())
    return axis->values;
  std::vector<Json> values;
  for (const Variant& variant : variants_) {
    if (variant.values.contains(key)) values.push_back(variant.values[key]);
  }
  return values;
}

bool Design::sets(const std::string& key, std::size_t index) const {
  return std::ranges::count(axes_, key, &Axis::key) > 0 ||
         (!variants_.empty() && variants_[index / points_].values.contains(key));
}

bool Design::always_sets(const std::string& key) const {
  const auto sets_it = [&](const Variant& variant) { return variant.values.contains(key); };
  return std::ranges::count(axes_, key, &Axis::key) > 0 ||
         (!variants_.empty() && std::ranges::all_of(variants_, sets_it));
}

Json Design::resolved() const {
  Json json{{"variants", Json::object()},
            {"sweep", Json::object()},
            {"compare", baseline_ ? Json::object() : Json(false)}};
  for (const Variant& variant : variants_) json["variants"][variant.name] = variant.values;
  for (const Axis& axis : axes_) json["sweep"][axis.key] = axis.values;
  if (baseline_ && !variants_.empty()) json["compare"]["baseline"] = variants_[*baseline_].name;
  return json;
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
