#include "host/study/sweep.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "host/base/error.hpp"
#include "host/config/json_text.hpp"

namespace sortie {
namespace {

class Sweep {
 public:
  explicit Sweep(std::span<const Key> keys) : keys_(keys) {}

  void add_variant(const std::string& name, Json changes) {
    if (!changes.is_object()) {
      throw InputError("it is {}; give an object of the keys that it changes",
                       quoted_briefly(changes));
    }
    std::optional<double> cost;
    if (changes.contains("cost") && !std::ranges::contains(keys_, "cost", &Key::name)) {
      if (!changes["cost"].is_number())
        throw InputError("cost is {}; give a plain number", quoted_briefly(changes["cost"]));
      cost = changes["cost"].get<double>();
      changes.erase("cost");
    }
    variants_.push_back({.label = name, .values = Settings(keys_).set("", changes), .cost = cost});
  }

  /// `values` is the list for `key`, or an object of lists for the keys below it.
  // NOLINTNEXTLINE(misc-no-recursion): as deep as a key has parts.
  void add_axes(const std::string& key, const Json& values) {
    if (!values.is_object()) {
      add_axis(key, values);
      return;
    }
    for (const auto& [part, inner] : values.items())
      add_axes(key.empty() ? part : fmt::format("{}.{}", key, part), inner);
  }

  void choose_baseline(const Json& compare) {
    if (compare == false) return;
    baseline_ = 0;
    if (compare.is_boolean()) return;
    std::vector<std::string> names(variants_.size());
    std::ranges::transform(variants_, names.begin(), &Level::label);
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

  [[nodiscard]] Design design() const {
    std::vector<Factor> factors = axes_;
    if (!variants_.empty()) factors.insert(factors.begin(), {.key = "", .levels = variants_});
    Design design(factors, resolved());
    std::vector<std::uint32_t> levels(factors.size());
    for (std::size_t index = 0; index < cases(); ++index) {
      design.add_case(levels, baseline_of(index));
      // Count up, with a digit for each factor.
      for (auto factor = std::ssize(factors) - 1; factor >= 0; --factor) {
        if (++levels[factor] < factors[factor].levels.size()) break;
        levels[factor] = 0;
      }
    }
    return design;
  }

 private:
  [[nodiscard]] std::size_t cases() const {
    return std::max<std::size_t>(variants_.size(), 1) * points_;
  }

  [[nodiscard]] std::size_t baseline_of(std::size_t index) const {
    if (!baseline_) return index;
    return variants_.empty() ? 0 : *baseline_ * points_ + index % points_;
  }

  void add_axis(const std::string& key, const Json& values) {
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
    if (std::ranges::count(axes_, key, &Factor::key) > 0)
      throw InputError("{} is given twice; keep one", key);
    for (const Level& variant : variants_) {
      if (variant.values.contains(key))
        throw InputError("{} is also set by the variant {}; keep one", key, variant.label);
    }

    Factor axis{.key = key, .levels = {}};
    Settings scratch(keys_);
    for (const Json& value : values) {
      const Json given = scratch.set(key, value);
      if (!given.contains(key))
        throw InputError("{} is a section; sweep its keys one by one, or use variants", key);
      axis.levels.push_back(
          {.label = fmt::format("{}={}", key, plain_text(given.at(key))), .values = given});
    }
    axes_.push_back(std::move(axis));
  }

  [[nodiscard]] Json resolved() const {
    Json json{{"variants", Json::object()},
              {"sweep", Json::object()},
              {"compare", baseline_ ? Json::object() : Json(false)}};
    for (const Level& variant : variants_) {
      Json& values = json["variants"][variant.label] = variant.values;
      if (variant.cost) values["cost"] = *variant.cost;
    }
    for (const Factor& axis : axes_) {
      Json& values = json["sweep"][axis.key];
      for (const Level& level : axis.levels) values.push_back(level.values.at(axis.key));
    }
    if (baseline_ && !variants_.empty()) json["compare"]["baseline"] = variants_[*baseline_].label;
    return json;
  }

  std::span<const Key> keys_;
  std::vector<Level> variants_;
  std::vector<Factor> axes_;
  std::size_t points_ = 1;               // The cases of each variant.
  std::optional<std::size_t> baseline_;  // A variant's index; none for no comparisons.
};

}  // namespace

Design read_sweep(std::span<const Key> keys, const Json& variants, const Json& sweep,
                  const Json& compare) {
  Sweep table(keys);
  for (const auto& variant : variants.items())
    reading(fmt::format("variants.{}", variant.key()),
            [&] { table.add_variant(variant.key(), variant.value()); });
  reading("sweep", [&] { table.add_axes("", sweep); });
  reading("compare", [&] { table.choose_baseline(compare); });
  return table.design();
}

}  // namespace sortie
