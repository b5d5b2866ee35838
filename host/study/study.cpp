#include "host/study/study.hpp"

#include <filesystem>
#include <limits>
#include <vector>

#include "host/error.hpp"
#include "host/study/bundled.hpp"
#include "host/study/json_text.hpp"

namespace sortie {
namespace {

Domain mission_names() {
  std::vector<std::string> names;
  for (const MissionKind* kind : mission_kinds()) names.push_back(kind->name);
  return one_of(names);
}

Domain section() {
  return {"an object of the mission's keys", [](const Json& value) {
            return value.is_object() ? std::optional(value) : std::nullopt;
          }};
}

Domain this_format() {
  return {fmt::format("{}, the only format that this version of Sortie reads", kFormat),
          whole_number(kFormat, kFormat).admit};
}

/// Catches a scenario's key written beside `scenario` rather than inside it.
void refuse_misplaced_keys(const Json& document) {
  for (const MissionKind* kind : mission_kinds()) {
    for (const Key& key : kind->keys) {
      for (const std::string& name : {key.name, key.name.substr(0, key.name.find('.'))}) {
        if (document.contains(name))
          throw InputError("{} is not a known key here; move it inside \"scenario\"", name);
      }
    }
  }
}

Settings read_top(const Json& document) {
  if (!document.is_object()) {
    throw InputError(R"(the study is {}; give an object such as {{"mission": "search"}})",
                     quoted_briefly(document));
  }
  refuse_misplaced_keys(document);
  Settings top(study_keys());
  top.set("", document);
  if (top["mission"].is_null())
    throw InputError("mission is missing; give {}", mission_names().description);
  if (top.word("name").empty()) top.set("name", top["mission"]);
  return top;
}

}  // namespace

std::span<const Key> study_keys() {
  static const std::vector<Key> keys = {
      {"format", kFormat, this_format(), "", "The version of the study format"},
      {"name", "", text(), "", "Names the results and their folder; the mission's name if empty"},
      {"question", "", text(), "", "What the study is meant to answer"},
      {"mission", nullptr, mission_names(), "", "The kind of mission; the only key that is needed"},
      {"seed", 1, whole_number(0, std::numeric_limits<std::uint64_t>::max()), "",
       "Fixes every random draw"},
      {"missions", 10'000, whole_number(1, kMostMissions), "", "How many missions to fly"},
      {"scenario", Json::object(), section(), "", "The mission's own keys"},
  };
  return keys;
}

Study::Study(const Json& document)
    : top_(read_top(document)), kind_(&mission_kind(top_.word("mission"))), scenario_(kind_->keys) {
  scenario_.set("", top_["scenario"]);
}

Study Study::load(const std::string& source) {
  return reading(source, [&] {
    std::error_code ignored;
    const auto status = std::filesystem::status(source, ignored);
    const bool is_file = std::filesystem::exists(status) && !std::filesystem::is_directory(status);
    return Study(is_file ? parse_json(read_text_file(source))
                         : parse_json(bundled_study(source, "no such file, and ").text));
  });
}

void Study::set_in_scenario(std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == 0 || equals == std::string_view::npos) {
    throw InputError("\"{}\" is not an assignment; write key=value", assignment);
  }
  const std::string key(assignment.substr(0, equals));
  if (key == "seed" || key == "missions")
    throw InputError("{0} is not a key of the scenario; use --{0}", key);
  scenario_.set(key, parse_typed_value(assignment.substr(equals + 1)));
}

Json Study::resolved() const {
  Json document = top_.nested();
  document["scenario"] = scenario_.nested();
  return document;
}

}  // namespace sortie
