#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/model/planner.hpp"
#include "host/study/questions.hpp"
#include "host/study/round.hpp"

namespace sortie {

inline constexpr int kFormat = 1;  // Of studies and results.

/// The keys at the top of a study.
std::span<const Key> study_keys();

/// A study, checked key by key and with every default filled in.
class Study {
 public:
  /// `files` must hold those that it names, before any case is planned. Stored results may be of an
  /// earlier `model_version` than their kind's.
  explicit Study(const Json& document, InputFiles files = {},
                 std::optional<int> model_version = {});

  /// Reads the files that it names from `folder`, but for those that are `given`.
  static Study open(const Json& document, const std::filesystem::path& folder,
                    const InputFiles& given, const Planners& planners = {});

  /// `source` is a JSON file, or else the name of a bundled study. Paths start at its folder.
  static Study load(const std::string& source, const InputFiles& given = {},
                    const Planners& planners = {});

  /// Changes `seed`, `missions` or `name`.
  void set(const std::string& key, const Json& value) { top_.set(key, value); }
  /// Applies `key=value` to the scenario. A path starts at the working folder. For a swept key, it
  /// keeps the slice of the cases that has that value.
  void set_in_scenario(std::string_view assignment, const InputFiles& files = {});

  /// For stored results, which record their planners and cannot hold them. Throws InputError if one
  /// is not the planner that flew.
  void attach(const Planners& planners);
  void set_typed_units(Json units) { typed_units_ = std::move(units); }

  [[nodiscard]] const MissionKind& kind() const { return *kind_; }
  [[nodiscard]] int model_version() const { return model_version_; }
  /// As it was given. A case's scenario also has the defaults that follow other keys.
  [[nodiscard]] const Settings& scenario() const { return scenario_; }
  /// With each such default filled in, or null where it differs between the cases.
  [[nodiscard]] Settings resolved_scenario() const;
  /// Whether `set_in_scenario` has set this key.
  [[nodiscard]] bool was_assigned(const std::string& key) const { return assigned_.contains(key); }
  [[nodiscard]] std::string name() const { return top_.word("name"); }
  [[nodiscard]] std::string question() const { return top_.word("question"); }
  [[nodiscard]] bool has_own_headline() const { return !top_["headline"].empty(); }
  [[nodiscard]] std::uint64_t seed() const { return top_["seed"].get<std::uint64_t>(); }
  [[nodiscard]] std::uint64_t missions() const { return top_["missions"].get<std::uint64_t>(); }

  [[nodiscard]] const InputFiles& files() const { return files_; }
  /// Where the study and its files were read from.
  [[nodiscard]] const std::vector<std::filesystem::path>& input_paths() const {
    return input_paths_;
  }
  /// For messages; empty if it came from no file.
  [[nodiscard]] const std::string& source() const { return source_; }
  [[nodiscard]] const Design& design() const { return design_; }
  [[nodiscard]] const std::optional<StopRule>& stop() const { return stop_; }
  [[nodiscard]] const std::vector<Requirement>& requirements() const { return requirements_; }
  [[nodiscard]] const Questions& questions() const { return questions_; }
  [[nodiscard]] bool is_sampled() const { return !questions_.inputs.empty(); }
  /// The unit in which it gave each key or limited each metric, if it named one.
  [[nodiscard]] const Json& typed_units() const { return typed_units_; }

  /// Without `solve`, every case has this one round.
  [[nodiscard]] Round only_round() const { return round_of(missions(), Round::Aim::kResults); }
  /// Under `uncertain` it may have more missions, so that all its points have equally many.
  [[nodiscard]] Round round_of(std::uint64_t missions, Round::Aim aim) const;

  /// The uncertain inputs at one sample point. With a `sensitivity`, Saltelli's matrices follow:
  /// each input in turn is taken from a second point, and last all of them are.
  [[nodiscard]] std::vector<Json> inputs_at(const Round& round, std::uint64_t point) const;
  /// What a round sets in its case beside any inputs, and all that it sets for one mission.
  [[nodiscard]] Json changes_in(const Round& round) const;
  [[nodiscard]] Json changes_for(const Round& round, std::uint64_t mission) const;

  /// Its uncertain inputs are at their medians and its `solve` key at the top of its
  /// range, unless `changes` sets them.
  [[nodiscard]] Case case_at(std::size_t index, const Json& changes = Json::object()) const;
  /// Throws InputError where that case's keys contradict each other.
  [[nodiscard]] Plan plan_for(std::size_t index, const Json& changes = Json::object()) const;

  /// The scenario's keys that some case leaves at their defaults.
  [[nodiscard]] std::vector<const Key*> defaults_used() const;
  /// What it ranks, limits, explains or stops on.
  [[nodiscard]] std::vector<Statistic> asked_statistics() const;
  /// Those of `asked_statistics`, and then its `headline`, or else its kind's.
  [[nodiscard]] std::vector<std::string> headline_metrics() const;

  /// A document that gives this very study.
  [[nodiscard]] Json resolved() const;

 private:
  /// The scenarios of the first and the last case of each variant.
  [[nodiscard]] std::vector<Settings> sample_scenarios() const;

  /// Reads those that it names and does not hold yet, and lets go of the rest.
  void gather_files(const std::filesystem::path& folder);

  void note_units(const Json& document);
  void keep_slice(const std::string& key, const Json& value);

  std::string source_;
  Settings top_;
  /// A copy of the kind whose `policy.name` also takes the study's own planners, if it has any.
  std::shared_ptr<const MissionKind> kind_;
  int model_version_;
  Settings scenario_;
  std::set<std::string> assigned_;
  Design design_;
  std::optional<StopRule> stop_;
  std::vector<Requirement> requirements_;
  Questions questions_;
  Json typed_units_ = Json::object();
  InputFiles files_;
  std::vector<std::filesystem::path> input_paths_;
};

}  // namespace sortie
