#include "host/report/commands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>

#include "host/base/error.hpp"
#include "host/config/json_text.hpp"
#include "host/study/bundled.hpp"
#include "host/study/effects.hpp"

namespace sortie {

std::string shell_word(const std::string& text) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("_-./=,").contains(static_cast<char>(letter));
  };
  return std::ranges::all_of(text, is_plain)
             ? text
             : fmt::format("'{}'", boost::replace_all_copy(text, "'", R"('\'')"));
}

std::string repeating_command(const Study& study) {
  constexpr const char* kOfFile = "sortie run study.json";
  const auto bundled = std::ranges::find(bundled_studies(), study.name(), &BundledStudy::name);
  if (bundled == bundled_studies().end() || !study.files().empty() ||
      study.resolved().contains("planners"))
    return kOfFile;
  Study original(parse_json(bundled->text));
  if (&original.kind() != &study.kind()) return kOfFile;

  std::string command = fmt::format("sortie run {} --seed {} --missions {}", study.name(),
                                    study.seed(), study.missions());
  original.set("seed", study.seed());
  original.set("missions", study.missions());
  const Settings scenario = study.resolved_scenario();
  const Settings original_scenario = original.resolved_scenario();
  for (const Key& key : study.kind().keys) {
    const Json& value = scenario[key.name];
    if (value == original_scenario[key.name] || original.design().always_sets(key.name)) continue;
    if (original.questions().leave_open(key.name)) return kOfFile;
    const std::string assignment = key.name + "=" + plain_text(value);
    original.set_in_scenario(assignment);
    command += " --set " + shell_word(assignment);
  }
  try {
    check_effects(original);
  } catch (const InputError&) {
    return kOfFile;  // A file may state a key that has no effect, and --set may not.
  }
  return original.resolved() == study.resolved() ? command : kOfFile;
}

}  // namespace sortie
