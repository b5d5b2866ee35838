#include "host/study/study.hpp"

#include <filesystem>
#include <limits>
#include <vector>

#include "host/base/error.hpp"
#include "host/config/json_text.hpp"
#include "host/study/bundled.hpp"
#include "host/study/sweep.hpp"

namespace sortie {
namespace {

Domain mission_names() {
  std::vector<std::string> names;
  for (const MissionKind* kind : mission_kinds()) names.push_back(kind->name);
  return one_of(names);
}

Domain comparison() {
  return {R"({"baseline": VARIANT}, or false for no comparisons)",
          [](const Json& value) {
            return value.is_object() || value.is_boolean() ? std::optional(value) : std::nullopt;
          },
          {{"type", Json::array({"object", "boolean"})}}};
}

Domain this_format() {
  return {fmt::format("{}, the only format that this version of Sortie reads", kFormat),
          whole_number(kFormat, kFormat).admit,
          {{"const", kFormat}}};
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

Settings read_top(Json document) {
  if (!document.is_object()) {
    throw InputError(R"(the study is {}; give an object such as {{"mission": "search"}})",
                     quoted_briefly(document));
  }
  document.erase("$schema");  // Which is for editors.
  refuse_misplaced_keys(document);
  Settings top(study_keys());
  top.set("", document);
  if (top["mission"].is_null())
    throw InputError("mission is missing; give {}", mission_names().description);
  if (top.word("name").empty()) top.set("name", top["mission"]);
  return top;
}

/// The files that some values of a key name.
std::vector<std::string> paths_in(const std::vector<Json>& values, const Key& key) {
  std::vector<std::string> paths;
  for (const Json& value : values) {
    for (const Json& part :
         value.is_array() && key.domain.lists_files ? value : Json::array({value})) {
      if (part.is_string()) paths.push_back(part);
    }
  }
  return paths;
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
      {"missions", 10'000, whole_number(1, kMostMissions), "",
       "How many missions to fly in each case; the cap where there is a `stop`"},
      {"scenario", Json::object(), shaped("an object of the mission's keys", Json::value_t::object),
       "", "The mission's own keys"},
      {"variants", Json::object(), shaped("an object of named sets of keys", Json::value_t::object),
       "", "Named changes to the scenario"},
      {"sweep", Json::object(),
       shaped("an object with a list of values for each key", Json::value_t::object), "",
       "Every combination is flown, for every variant"},
      {"compare", Json::object(), comparison(), "",
       "What cases are compared with: the first variant by default, or case 0 without variants"},
      {"stop", nullptr, or_null(shaped("an object", Json::value_t::object), "none"), "",
       "Ends each case once a metric is precise enough"},
      {"require", Json::array(), shaped("a list of requirements", Json::value_t::array), "",
       "Limits on metrics, which get a verdict in each case"},
      {"files", Json::object(), shaped("an object", Json::value_t::object), "",
       "The checksum of each file that the study names. Sortie fills it in"},
  };
  return keys;
}

Study::Study(const Json& document, InputFiles files, std::optional<int> model_version)
    : top_(read_top(document)),
      kind_(&mission_kind(top_.word("mission"))),
      model_version_(model_version.value_or(kind_->model_version)),
      scenario_(kind_->keys),
      design_(read_sweep(kind_->keys, top_["variants"], top_["sweep"], top_["compare"])),
      stop_(read_stop_rule(*kind_, top_["stop"])),
      requirements_(read_requirements(*kind_, top_["require"])),
      files_(std::move(files)) {
  scenario_.set("", top_["scenario"]);
  scenario_.attach(files_);
}

void Study::gather_files(const std::filesystem::path& folder) {
  InputFiles named;
  for (const Key& key : kind_->keys) {
    if (!key.domain.names_a_file) continue;
    std::vector<Json> values = design_.values_of(key.name);
    values.push_back(scenario_[key.name]);
    for (const std::string& path : paths_in(values, key)) {
      Source source = reading(fmt::format("{}: {}", key.name, (folder / path).string()), [&] {
        return files_.contains(path) ? Source::among(files_, path) : Source::read(path, folder);
      });
      if (!files_.contains(path)) input_paths_.push_back(folder / source.file());
      files_.insert(source.files.begin(), source.files.end());
      named.merge(source.files);
    }
  }
  files_ = named;
  scenario_.attach(named);
}

Study Study::open(const Json& document, const std::filesystem::path& folder,
                  const InputFiles& given) {
  Study study(document, given);
  study.gather_files(folder);
  // Only Sortie fills in "files". At model version 1 it wrote the default size beside a raster.
  for (const Key& key : study.kind_->keys) {
    if (key.derived.value && !study.top_["files"].empty() &&
        study.scenario_[key.name] == key.fallback)
      study.scenario_.unset(key.name);
  }
  for (const auto& [path, file] : study.files_) {
    if (study.top_["files"].value(path, Json(file->checksum)) != file->checksum)
      throw InputError(
          "{} has changed since its checksum was put under \"files\"; restore it, or delete that "
          "entry",
          path);
  }
  return study;
}

Study Study::load(const std::string& source, const InputFiles& given) {
  Study study = reading(source, [&] {
    std::error_code ignored;
    const auto status = std::filesystem::status(source, ignored);
    const bool is_file = std::filesystem::exists(status) && !std::filesystem::is_directory(status);
    return open(is_file ? parse_json(read_text_file(source))
                        : parse_json(bundled_study(source, "no such file, and ").text),
                std::filesystem::path(source).parent_path(), given);
  });
  study.source_ = source;
  study.input_paths_.emplace_back(source);
  return study;
}

void Study::set_in_scenario(std::string_view assignment, const InputFiles& files) {
  const std::string_view key = assignment.substr(0, assignment.find('='));
  if (key == "seed" || key == "missions")
    throw InputError("{0} is not a key of the scenario; use --{0}", key);
  const Json given = scenario_.assign(assignment);
  for (const auto& item : given.items()) {
    if (design_.always_sets(item.key())) {
      throw InputError("{} is set by the study's sweep or variants in every case; change it there",
                       item.key());
    }
    assigned_.insert(item.key());
    if (item.value().is_string()) files_.erase(item.value().get<std::string>());
  }
  files_.insert(files.begin(), files.end());
  gather_files("");
}

Case Study::case_at(std::size_t index) const {
  Case each = design_.case_at(index, scenario_);
  if (each.name.empty()) each.name = name();
  reading(source_, [&] { each.scenario.derive_defaults(); });
  return each;
}

Plan Study::plan_for(std::size_t index) const {
  const Case each = case_at(index);
  const std::string where =
      design_.cases() == 1 ? "" : fmt::format("case {} ({})", index, each.name);
  return reading(source_,
                 [&] { return reading(where, [&] { return kind_->prepare(each.scenario); }); });
}

Settings Study::resolved_scenario() const {
  Settings scenario = scenario_;
  const auto is_varied = [&](const std::string& name) { return !design_.values_of(name).empty(); };
  for (const Key& key : kind_->keys) {
    if (!scenario_.derives(key) || design_.always_sets(key.name)) continue;
    const bool may_differ = is_varied(key.name) || std::ranges::any_of(key.derived.from, is_varied);
    std::set<Json> values;
    for (std::size_t index = 0; index < design_.cases(); ++index) {
      if (!design_.sets(key.name, index)) values.insert(case_at(index).scenario[key.name]);
      if (!may_differ || values.size() > 1) break;
    }
    scenario.set(key.name, values.size() == 1 ? *values.begin() : Json());
  }
  return scenario;
}

std::vector<Settings> Study::sample_scenarios() const {
  std::vector<Settings> samples;
  for (const auto [first, last] : design_.variant_spans()) {
    for (const std::size_t index : {first, last}) samples.push_back(case_at(index).scenario);
  }
  return samples;
}

std::vector<const Key*> Study::defaults_used() const {
  const Settings defaults(kind_->keys);
  const Settings scenario = resolved_scenario();
  const std::vector<Settings> samples = sample_scenarios();
  std::vector<const Key*> keys;
  for (const Key& key : kind_->keys) {
    if (!key.is_extra && scenario[key.name] == defaults[key.name] &&
        !design_.always_sets(key.name) &&
        std::ranges::any_of(samples, std::bind_front(&Key::has_effect_on, &key)))
      keys.push_back(&key);
  }
  return keys;
}

std::vector<std::string> Study::headline_metrics() const {
  std::vector<std::string> names;
  const auto add = [&](const std::string& name) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  };
  if (stop_) add(stop_->metric->name);
  for (const Requirement& requirement : requirements_) add(requirement.metric->name);
  const std::vector<Settings> samples = sample_scenarios();
  for (const auto& [metric, matters] : kind_->headline) {
    if (matters == nullptr || std::ranges::any_of(samples, matters)) add(metric);
  }
  return names;
}

Json Study::resolved() const {
  Json document = top_.nested();
  document["scenario"] = resolved_scenario().nested();
  document.update(design_.resolved());
  if (stop_) document["stop"] = stop_->resolved;
  document["require"] = Json::array();
  for (const Requirement& requirement : requirements_)
    document["require"].push_back(requirement.resolved);
  document["files"] = Json::object();
  for (const auto& [path, file] : files_) document["files"][path] = file->checksum;
  return document;
}

}  // namespace sortie
