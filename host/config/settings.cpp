#include "host/config/settings.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <ranges>
#include <utility>

#include "host/base/error.hpp"
#include "host/config/json_text.hpp"
#include "host/config/units.hpp"

namespace sortie {
namespace {

/// Levenshtein's, ignoring the case of `typed`.
std::size_t edit_distance(std::string_view typed, std::string_view name) {
  std::vector<std::size_t> row(name.size() + 1);
  std::ranges::iota(row, 0);
  for (const unsigned char letter : typed) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (std::tolower(letter) == name[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

std::string_view last_part(std::string_view name) { return name.substr(name.rfind('.') + 1); }

/// Text that a key takes as it stands, such as a file's name, is no quantity.
Json without_units(const Key& key, const Json& value) {
  const bool is_text = value.is_string() && key.domain.admit(value);
  return is_text || (key.domain.names_a_file && value.is_object())
             ? value
             : in_unit(value, key.unit, key.name);
}

InputError unknown_key(std::string_view name, const std::vector<std::string>& known) {
  return InputError("{:.100} is not a known key; {}", name,
                    suggestion_for(name, known, "`sortie keys` lists them"));
}

}  // namespace

std::string suggestion_for(std::string_view typed, const std::vector<std::string>& candidates,
                           std::string_view otherwise) {
  typed = typed.substr(0, 100);
  const std::string_view word = last_part(typed);
  // It is misspelt, cut short, run on, or in the wrong section.
  const auto is_near = [&](const std::string& name) {
    constexpr std::size_t kShortestWord = 4;
    const std::string_view own = last_part(name);
    return edit_distance(typed, name) <=
               2 - static_cast<std::size_t>(typed.size() < kShortestWord) ||
           edit_distance(word, own) <= word.size() / 4 ||
           (std::min(word.size(), own.size()) >= kShortestWord &&
            (own.contains(word) || word.contains(own)));
  };
  auto near = candidates | std::views::filter(is_near);
  if (near.empty()) return std::string(otherwise);
  return fmt::format("did you mean {}?", std::ranges::min(near, {}, [&](const std::string& name) {
                       return edit_distance(typed, name) + 2 * edit_distance(word, last_part(name));
                     }));
}

const Key& key_named(std::span<const Key> keys, const std::string& name) {
  const auto found = std::ranges::find(keys, name, &Key::name);
  if (found != keys.end()) return *found;
  throw unknown_key(name, {std::from_range, keys | std::views::transform(&Key::name)});
}

const Planner* Settings::planner() const { return finder_ ? (*finder_)(*this) : nullptr; }

Settings::Settings(std::span<const Key> keys) : keys_(keys), stated_(keys.size()) {
  for (const Key& key : keys)
    values_.push_back(key.domain.admit(key.fallback).value_or(key.fallback));
}

Json Settings::set(const std::string& name, const Json& value) {
  Json given = Json::object();
  set(name, value, given);
  return given;
}

Json Settings::assign(std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == 0 || equals == std::string_view::npos)
    throw InputError("\"{}\" is not an assignment; write key=value", assignment);
  return set(std::string(assignment.substr(0, equals)),
             parse_typed_value(assignment.substr(equals + 1)));
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as a key has parts.
void Settings::set(const std::string& name, const Json& value, Json& given) {
  const std::vector<std::size_t> members = members_of(name);
  if (const std::size_t index = index_of(name);
      index < keys_.size() && (members.empty() || !value.is_object())) {
    const Domain& domain = keys_[index].domain;
    const auto admitted = domain.admit(without_units(keys_[index], value));
    if (!admitted)
      throw InputError("{} is {}; give {}", name, quoted_briefly(value), domain.description);
    if (given.contains(name)) throw InputError("{} is given twice; keep one", name);
    values_[index] = given[name] = *admitted;
    stated_[index] = true;
    for (const std::size_t member : members) values_[member] = nullptr;
    return;
  }

  if (members.empty()) {
    std::vector<std::string> known;
    for (const Key& key : keys_) {
      known.push_back(key.name);
      if (value.is_object()) known.push_back(key.name.substr(0, key.name.rfind('.')));
    }
    throw unknown_key(name, known);
  }
  const auto is_optional = [&](std::size_t member) { return keys_[member].fallback.is_null(); };
  if (value.is_null() && std::ranges::all_of(members, is_optional)) {
    for (const std::size_t member : members) set(keys_[member].name, nullptr, given);
    return;
  }
  if (!value.is_object()) {
    throw InputError("{} is {}; it is a section, so give keys such as {}", name,
                     quoted_briefly(value), keys_[members.front()].name);
  }
  const std::string prefix = name.empty() ? "" : name + ".";
  for (const auto& [part, inner] : value.items())
    set(prefix + (part.empty() ? "\"\"" : part), inner, given);
}

std::vector<std::size_t> Settings::members_of(const std::string& section) const {
  std::vector<std::size_t> members;
  for (std::size_t index = 0; index < keys_.size(); ++index) {
    const std::string& name = keys_[index].name;
    if (section.empty() || (name.starts_with(section) && name[section.size()] == '.'))
      members.push_back(index);
  }
  return members;
}

void Settings::unset(std::string_view name) {
  const std::size_t index = index_of(name);
  values_.at(index) = keys_[index].domain.admit(keys_[index].fallback).value();
  stated_[index] = false;
}

void Settings::derive_defaults() {
  for (const Key& key : keys_) {
    if (derives(key)) set(key.name, key.derived.value(*this));
  }
}

Settings Settings::as(std::span<const Key> keys) const {
  Settings other(keys);
  other.files_ = files_;
  for (std::size_t index = 0; index < keys_.size(); ++index) {
    const std::size_t twin = other.index_of(keys_[index].name);
    if (twin == keys.size()) continue;
    other.values_[twin] = values_[index];
    other.stated_[twin] = true;
  }
  return other;
}

std::size_t Settings::index_of(std::string_view name) const {
  return std::ranges::find(keys_, name, &Key::name) - keys_.begin();
}

const Json& Settings::operator[](std::string_view name) const { return values_.at(index_of(name)); }

Json Settings::nested() const {
  Json whole = Json::object();
  for (std::size_t index = 0; index < keys_.size(); ++index) {
    std::string pointer = fmt::format("/{}", keys_[index].name);
    std::ranges::replace(pointer, '.', '/');
    const Json::json_pointer place(pointer);
    Json& section = whole[place.parent_pointer()];
    const bool holds_a_key =
        index_of(keys_[index].name.substr(0, keys_[index].name.rfind('.'))) < index;
    if (holds_a_key && values_[index].is_null()) continue;
    if (!section.is_object()) section = Json::object();
    section[place.back()] = values_[index];
  }
  return whole;
}

}  // namespace sortie
