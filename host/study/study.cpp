#include "host/study/study.hpp"

#include <fmt/ranges.h>

#include <bit>
#include <cmath>
#include <filesystem>
#include <limits>
#include <ranges>
#include <vector>

#include "host/base/error.hpp"
#include "host/config/json_text.hpp"
#include "host/config/units.hpp"
#include "host/study/bundled.hpp"
#include "host/study/planners.hpp"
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

Design read_design(const MissionKind& kind, const Settings& top) {
  // Under `solve`, each case flies at a value of its own, so none is another's baseline.
  return read_sweep(kind.keys, top["variants"], top["sweep"],
                    top.has("solve") ? Json(false) : top["compare"]);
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
  static const Domain section = or_null(shaped("an object", Json::value_t::object), "none");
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
      {"stop", nullptr, section, "", "Ends each case once a metric is precise enough"},
      {"require", Json::array(), shaped("a list of requirements", Json::value_t::array), "",
       "Limits on metrics, which get a verdict in each case"},
      {"uncertain", Json::object(),
       shaped(R"(an object such as {"KEY": {"uniform": [low, high]}})", Json::value_t::object), "",
       "Keys whose values are not known. Each is `uniform` or `log_uniform` [low, high], `normal` "
       "[mean, sd], `triangular` [low, likeliest, high], or a `choice` among equally likely "
       "values"},
      {"sampling", nullptr, section, "", "How the uncertain inputs are sampled"},
      {"sensitivity", nullptr, section, "", "Asks which uncertain inputs matter"},
      {"solve", nullptr, section, "",
       "Asks for the value of one key at which the requirements are just met"},
      {"rank", nullptr, section, "",
       "Asks which case is best, of those that meet the requirements"},
      {"headline", Json::array(), shaped("a list of metrics", Json::value_t::array), "",
       "The metrics that answer the question, where the mission's usual ones do not"},
      {"planners", Json::object(), shaped("an object", Json::value_t::object), "",
       "What identifies each Python planner that flew. Sortie fills it in"},
      {"files", Json::object(), shaped("an object", Json::value_t::object), "",
       "The checksum of each file that the study names. Sortie fills it in"},
  };
  return keys;
}

Study::Study(const Json& document, InputFiles files, std::optional<int> model_version)
    : top_(read_top(document)),
      kind_(kind_with_planners(mission_kind(top_.word("mission")), top_["planners"])),
      model_version_(model_version.value_or(kind_->model_version)),
      scenario_(kind_->keys),
      design_(read_design(*kind_, top_)),
      stop_(read_stop_rule(*kind_, top_["stop"])),
      requirements_(read_requirements(*kind_, top_["require"])),
      questions_(*kind_, top_, design_),
      files_(std::move(files)) {
  scenario_.set("", top_["scenario"]);
  scenario_.attach(files_);
  attach({});
  for (const Json& name : top_["headline"]) {
    if (const Domain metrics = metric_names(*kind_); !metrics.admit(name))
      throw InputError("headline has {}; give {}", quoted_briefly(name), metrics.description);
  }
}

void Study::attach(const Planners& planners) {
  if (!top_["planners"].empty()) scenario_.attach(planner_finder(top_["planners"], planners));
}

void Study::note_units(const Json& document) {
  const auto note = [&](const std::string& name, const Json& value) {
    if (const auto unit = unit_typed_in(value)) typed_units_[name] = *unit;
  };
  for (const Json& requirement : top_["require"]) note(requirement.at("metric"), requirement);
  for (const auto& [path, text] : texts_in(document)) {
    const std::string dotted = "." + path + ".";
    for (const Key& key : kind_->keys) {
      if (unit_named(key.unit) && dotted.contains("." + key.name + ".")) note(key.name, text);
    }
  }
  if (questions_.solve) note(questions_.solve->key->name, top_["solve"]);
}

void Study::gather_files(const std::filesystem::path& folder) {
  InputFiles named;
  for (const Key& key : kind_->keys) {
    if (!key.domain.names_a_file) continue;
    std::vector<Json> values = design_.values_of(key.name);
    values.append_range(questions_.values_of(key.name));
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
                  const InputFiles& given, const Planners& planners) {
  Study study(with_planners_recorded(document, planners), given);
  study.attach(planners);
  study.note_units(document);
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

Study Study::load(const std::string& source, const InputFiles& given, const Planners& planners) {
  Study study = reading(source, [&] {
    std::error_code ignored;
    const auto status = std::filesystem::status(source, ignored);
    const bool is_file = std::filesystem::exists(status) && !std::filesystem::is_directory(status);
    return open(is_file ? parse_json(read_text_file(source))
                        : parse_json(bundled_study(source, "no such file, and ").text),
                std::filesystem::path(source).parent_path(), given, planners);
  });
  study.source_ = source;
  study.input_paths_.emplace_back(source);
  return study;
}

void Study::set_in_scenario(std::string_view assignment, const InputFiles& files) {
  const std::string_view key = assignment.substr(0, assignment.find('='));
  if (key == "seed" || key == "missions")
    throw InputError("{0} is not a key of the scenario; use --{0}", key);
  const Settings before = scenario_;
  const Json given = scenario_.assign(assignment);
  note_units({{key, parse_typed_value(assignment.substr(key.size() + 1))}});
  for (const auto& item : given.items()) {
    if (questions_.leave_open(item.key()))
      throw InputError("{} is uncertain or solved for in the study; change it there", item.key());
    if (std::ranges::contains(design_.swept_keys(), item.key())) {
      keep_slice(item.key(), item.value());
      scenario_.set(item.key(), before[item.key()]);
    } else if (design_.always_sets(item.key())) {
      throw InputError("{} is set by the study's variants in every case; change it there",
                       item.key());
    } else {
      assigned_.insert(item.key());
    }
    if (item.value().is_string()) files_.erase(item.value().get<std::string>());
  }
  files_.insert(files.begin(), files.end());
  gather_files("");
}

void Study::keep_slice(const std::string& key, const Json& value) {
  Json sweep = design_.resolved().at("sweep");
  sweep[key] = Json::array({value});
  top_.set("sweep", sweep);
  design_ = read_design(*kind_, top_);
  if (design_.cases() == 1) top_.set("rank", nullptr);
  questions_ = Questions(*kind_, top_, design_);
}

Round Study::round_of(std::uint64_t missions, Round::Aim aim) const {
  Round round{.aim = aim, .seed = seed(), .units = missions};
  if (!is_sampled()) return round;
  // Under a `stop`, the points of its first test are followed by as many again, and so on.
  const std::uint64_t shared = stop_ ? stop_->min_missions : missions;
  const auto [stated_points, min_missions] = questions_.sampling;
  // The error of the inputs falls about as 1/points, and that of the missions as 1/√missions.
  // Checkpoints of format 1 depend on these numbers.
  const std::uint64_t usual_points = std::clamp<std::uint64_t>(
      std::bit_floor(static_cast<std::uint64_t>(2 * std::sqrt(shared))), 256, 4096);
  const bool is_search = aim == Round::Aim::kSearch;
  const std::uint64_t points =
      std::min(stated_points.value_or(usual_points), is_search ? usual_points : kMostPoints);
  round.missions_each = std::max((shared + points - 1) / points, is_search ? 1 : min_missions);
  round.units = stop_ ? std::clamp(missions / round.missions_each, points, kMostPoints) : points;
  return round;
}

std::vector<Json> Study::inputs_at(const Round& round, std::uint64_t point) const {
  const std::vector<UncertainInput>& inputs = questions_.inputs;
  const bool has_matrices =
      questions_.sensitivity_metric != nullptr && round.aim == Round::Aim::kResults;
  const std::vector<double> shares =
      sobol_point(round.seed, point, inputs.size() * (has_matrices ? 2 : 1));
  const auto values_from = [&](std::size_t dimension) {
    Json values = Json::object();
    for (const UncertainInput& input : inputs)
      values[input.key().name] = input.at(shares[dimension++]);
    return values;
  };
  std::vector<Json> rows(1, values_from(0));
  if (!has_matrices) return rows;
  const Json second = values_from(inputs.size());
  for (const auto& [key, value] : second.items()) rows.emplace_back(rows.front())[key] = value;
  rows.push_back(second);
  return rows;
}

Json Study::changes_in(const Round& round) const {
  if (!questions_.solve || std::isnan(round.solved_value)) return Json::object();
  return {{questions_.solve->key->name, round.solved_value}};
}

Json Study::changes_for(const Round& round, std::uint64_t mission) const {
  Json changes = changes_in(round);
  if (is_sampled()) changes.update(inputs_at(round, mission / round.missions_each).front());
  return changes;
}

Case Study::case_at(std::size_t index, const Json& changes) const {
  Case each = design_.case_at(index, scenario_);
  if (each.name.empty()) each.name = name();
  for (const UncertainInput& input : questions_.inputs) {
    if (!changes.contains(input.key().name)) each.scenario.set(input.key().name, input.at(0.5));
  }
  if (const auto& solve = questions_.solve) each.scenario.set(solve->key->name, solve->high);
  for (const auto& [key, value] : changes.items()) each.scenario.set(key, value);
  reading(source_, [&] { each.scenario.derive_defaults(); });
  return each;
}

Plan Study::plan_for(std::size_t index, const Json& changes) const {
  const Case each = case_at(index, changes);
  return reading(source_, [&] {
    try {
      return kind_->prepare(each.scenario);
    } catch (const InputError& error) {
      std::vector<std::string> where;
      if (design_.cases() > 1) where.push_back(fmt::format("case {} ({})", index, each.name));
      for (const auto& [key, value] : changes.items())
        where.push_back(fmt::format("with {}={}", key, plain_text(value)));
      if (where.empty()) throw;
      throw InputError("{}: {}", fmt::join(where, ", "), error.what());
    }
  });
}

Settings Study::resolved_scenario() const {
  Settings scenario = scenario_;
  const auto is_varied = [&](const std::string& name) { return !design_.values_of(name).empty(); };
  for (const Key& key : kind_->keys) {
    if (!scenario_.derives(key) || design_.always_sets(key.name)) continue;
    if (questions_.leave_open(key.name) ||
        std::ranges::any_of(key.derived.from,
                            std::bind_front(&Questions::leave_open, &questions_))) {
      scenario.set(key.name, nullptr);
      continue;
    }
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
        !design_.always_sets(key.name) && !questions_.leave_open(key.name) &&
        std::ranges::any_of(samples, std::bind_front(&Key::has_effect_on, &key)))
      keys.push_back(&key);
  }
  return keys;
}

std::vector<Statistic> Study::asked_statistics() const {
  std::vector<Statistic> asked;
  const auto add = [&](Statistic statistic) {
    if (!std::ranges::contains(asked, statistic)) asked.push_back(statistic);
  };
  if (questions_.ranking && questions_.ranking->statistic) add(*questions_.ranking->statistic);
  std::ranges::for_each(requirements_, add);
  if (questions_.sensitivity_metric != nullptr) add({.metric = questions_.sensitivity_metric});
  if (stop_) add(*stop_);
  return asked;
}

std::vector<std::string> Study::headline_metrics() const {
  std::vector<std::string> names;
  const auto add = [&](const std::string& name) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  };
  for (const Statistic& statistic : asked_statistics()) add(statistic.metric->name);
  std::ranges::for_each(top_["headline"], add);
  if (has_own_headline()) return names;
  const std::vector<Settings> samples = sample_scenarios();
  for (const auto& [metric, matters] : kind_->headline) {
    if (matters == nullptr || std::ranges::any_of(samples, matters)) add(metric);
  }
  if (kind_->headline.empty()) add(kind_->metrics.front().name);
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
  document.update(questions_.resolved);
  document["planners"] = planners_flown(top_["planners"], scenario_, design_, questions_);
  for (const char* key :
       {"uncertain", "sampling", "sensitivity", "solve", "rank", "headline", "planners"}) {
    if (document[key].empty()) document.erase(key);
  }
  document["files"] = Json::object();
  for (const auto& [path, file] : files_) document["files"][path] = file->checksum;
  return document;
}

}  // namespace sortie
