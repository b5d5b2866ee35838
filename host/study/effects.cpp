#include "host/study/effects.hpp"

#include <algorithm>
#include <functional>

#include "host/base/error.hpp"
#include "host/config/json_text.hpp"

namespace sortie {
namespace {

/// Something that a study gives, which must count in at least one case.
struct Given {
  const Key* key;
  std::string what;  // For the message.
  std::function<bool(std::size_t index, const Settings& scenario)> is_taken_by;
};

void add_given(const Study& study, const Key& key, std::vector<Given>& all) {
  const Design& design = study.design();
  const Json& common = study.scenario()[key.name];
  std::vector<Json> values = design.values_of(key.name);
  if (!std::ranges::all_of(values, &Json::is_null)) {
    all.push_back({&key, key.name + " is swept or varied, but",
                   [&](std::size_t index, const Settings& scenario) {
                     return design.sets(key.name, index) && scenario.has(key.name);
                   }});
  }
  if (study.questions().leave_open(key.name)) {
    all.push_back({&key, key.name + " is uncertain or solved for, but",
                   [](std::size_t /*index*/, const Settings& /*scenario*/) { return true; }});
    return;
  }
  if (study.was_assigned(key.name) && !common.is_null()) {
    all.push_back({&key, fmt::format("--set: {} is given, but", key.name),
                   [&](std::size_t index, const Settings& scenario) {
                     return !design.sets(key.name, index) && scenario.has(key.name);
                   }});
  }
  if (!key.domain.names_a_file) return;
  // Rows in the scenario may be a mere default, which every variant replaces.
  if (common.is_string() || !design.always_sets(key.name)) values.push_back(common);
  for (const Json& value : values) {
    if (value.is_null() || value == key.fallback) continue;
    all.push_back(
        {&key, fmt::format("{} is {}, which is never read, since", key.name, quoted_briefly(value)),
         [&key, value](std::size_t /*index*/, const Settings& scenario) {
           return scenario[key.name] == value;
         }});
  }
}

/// A case's scenario, and the same with each uncertain or solved key at each of its extremes.
std::vector<Settings> scenarios_of(const Study& study, std::size_t index) {
  Settings usual = study.design().case_at(index, study.scenario()).scenario;
  std::vector<std::pair<std::string, Json>> changes;
  for (const Key& key : study.kind().keys) {
    for (const Json& value : study.questions().values_of(key.name)) {
      changes.emplace_back(key.name, value);
      usual.set(key.name, value);
    }
  }
  std::vector scenarios{usual};
  for (const auto& [key, value] : changes) scenarios.emplace_back(usual).set(key, value);
  return scenarios;
}

}  // namespace

void check_effects(const Study& study) {
  std::vector<Given> unused;
  for (const Key& key : study.kind().keys) add_given(study, key, unused);
  for (std::size_t index = 0; index < study.design().cases() && !unused.empty(); ++index) {
    for (const Settings& scenario : scenarios_of(study, index)) {
      std::erase_if(unused, [&](const Given& given) {
        return given.is_taken_by(index, scenario) && given.key->has_effect_on(scenario);
      });
    }
  }
  if (unused.empty()) return;

  const Given& first = unused.front();
  for (std::size_t index = 0; index < study.design().cases(); ++index) {
    if (first.is_taken_by(index, study.design().case_at(index, study.scenario()).scenario)) {
      throw InputError(
          "{} it has no effect in any case. It counts only {}; leave it out, or change that",
          first.what, first.key->effect.description);
    }
  }
  throw InputError("{} another key replaces it in every case; leave one of them out", first.what);
}

}  // namespace sortie
