#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/config/key.hpp"
#include "host/config/source.hpp"

namespace sortie {

struct Planner;

/// A checked value for each of some keys, which must outlive it. All start at their defaults.
class Settings {
 public:
  explicit Settings(std::span<const Key> keys);

  /// Sets one key or, from an object, the keys of one section. The empty name is the whole.
  /// Returns what it set, by dotted key. A name may be both a key and a section, whose keys are
  /// then null by default: setting the key clears them, and any of them hides the key.
  Json set(const std::string& name, const Json& value);

  /// Likewise, from `key=value` as it was typed.
  Json assign(std::string_view assignment);

  [[nodiscard]] const Json& operator[](std::string_view name) const;
  [[nodiscard]] double number(std::string_view name) const { return (*this)[name].get<double>(); }
  [[nodiscard]] int whole(std::string_view name) const { return (*this)[name].get<int>(); }
  [[nodiscard]] std::string word(std::string_view name) const {
    return (*this)[name].get<std::string>();
  }

  [[nodiscard]] bool has(std::string_view name) const { return !(*this)[name].is_null(); }
  [[nodiscard]] double number_or(std::string_view name, double if_null) const {
    return has(name) ? number(name) : if_null;
  }
  /// Whether it was set, if only to its default.
  [[nodiscard]] bool is_stated(std::string_view name) const { return stated_.at(index_of(name)); }

  /// Makes a key as if it had never been set.
  void unset(std::string_view name);
  /// Whether the key takes a default that follows other keys.
  [[nodiscard]] bool derives(const Key& key) const {
    return key.derived.value && !(is_stated(key.name) && has(key.name));
  }
  /// Gives each such key its value.
  void derive_defaults();

  /// The file that a key names.
  [[nodiscard]] Source file(std::string_view name) const { return file_at(word(name)); }
  [[nodiscard]] Source file_at(const std::string& path) const {
    return Source::among(files_, path);
  }
  void attach(InputFiles files) { files_ = std::move(files); }

  /// The user's own planner that `policy.name` names, or null.
  [[nodiscard]] const Planner* planner() const;
  using PlannerFinder = std::function<const Planner*(const Settings&)>;
  void attach(std::shared_ptr<const PlannerFinder> finder) { finder_ = std::move(finder); }

  /// The same values, for those of `keys` that these have too.
  [[nodiscard]] Settings as(std::span<const Key> keys) const;

  /// Every value, in sections, as a study file would hold them.
  [[nodiscard]] Json nested() const;

 private:
  void set(const std::string& name, const Json& value, Json& given);
  [[nodiscard]] std::vector<std::size_t> members_of(const std::string& section) const;
  [[nodiscard]] std::size_t index_of(std::string_view name) const;

  std::span<const Key> keys_;
  std::vector<Json> values_;
  std::vector<bool> stated_;
  InputFiles files_;
  std::shared_ptr<const PlannerFinder> finder_;
};

/// "did you mean ...?", if some candidate is near to what was typed, and `otherwise` if none is.
std::string suggestion_for(std::string_view typed, const std::vector<std::string>& candidates,
                           std::string_view otherwise);

/// Throws InputError if there is none of that name.
const Key& key_named(std::span<const Key> keys, const std::string& name);

}  // namespace sortie
