#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/study/key.hpp"

namespace sortie {

/// A checked value for each of some keys, which must outlive it. All start at their defaults.
class Settings {
 public:
  explicit Settings(std::span<const Key> keys);

  /// Sets one key or, from an object, the keys of one section. The empty name is the whole.
  /// Returns what it set, by dotted key.
  Json set(const std::string& name, const Json& value);

  /// Likewise, from `key=value` as it was typed.
  Json assign(std::string_view assignment);

  [[nodiscard]] const Json& operator[](std::string_view name) const;
  [[nodiscard]] double number(std::string_view name) const { return (*this)[name].get<double>(); }
  [[nodiscard]] int whole(std::string_view name) const { return (*this)[name].get<int>(); }
  [[nodiscard]] std::string word(std::string_view name) const {
    return (*this)[name].get<std::string>();
  }

  /// Every value, in sections, as a study file would hold them.
  [[nodiscard]] Json nested() const;

 private:
  void set(const std::string& name, const Json& value, Json& given);
  [[nodiscard]] std::size_t index_of(std::string_view name) const;

  std::span<const Key> keys_;
  std::vector<Json> values_;
};

/// The candidate that `typed` was most likely meant to be.
std::string nearest_name(std::string_view typed, const std::vector<std::string>& candidates);

}  // namespace sortie
