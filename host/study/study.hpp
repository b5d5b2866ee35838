#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/study/design.hpp"
#include "host/study/goals.hpp"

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
                    const InputFiles& given);

  /// `source` is a JSON file, or else the name of a bundled study. Paths start at its folder.
  static Study load(const std::string& source, const InputFiles& given = {});

  /// Changes `seed`, `missions` or `name`.
  void set(const std::string& key, const Json& value) { top_.set(key, value); }
  /// Applies `key=value` to the scenario. A path starts at the working folder.
  void set_in_scenario(std::string_view assignment, const InputFiles& files = {});

  [[nodiscard]] const MissionKind& kind() const { return *kind_; }
  [[nodiscard]] int model_version() const { return model_version_; }
  /// As it was given. A case's scenario also has the defaults that follow other keys.
  [[nodiscard]] const Settings& scenario() const { return scenario_; }
  /// With each such default filled in, or null where it differs between the cases.
  [[nodiscard]] Settings resolved_scenario() const;
  /// Whether `set_in_scenario` has set this key.
  [[nodiscard]] bool was_assigned(const std::string& key) const { return assigned_.contains(key); }
  [[nodiscard]] std::string name() const { return top_.word("name"); }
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

  [[nodiscard]] Case case_at(std::size_t index) const;
  /// Throws InputError where that case's keys contradict each other.
  [[nodiscard]] Plan plan_for(std::size_t index) const;

  /// The scenario's keys that some case leaves at their defaults.
  [[nodiscard]] std::vector<const Key*> defaults_used() const;
  /// The metrics that it sets goals for, and then those that say most about its kind of mission.
  [[nodiscard]] std::vector<std::string> headline_metrics() const;

  /// A document that gives this very study.
  [[nodiscard]] Json resolved() const;

 private:
  /// The scenarios of the first and the last case of each variant.
  [[nodiscard]] std::vector<Settings> sample_scenarios() const;

  /// Reads those that it names and does not hold yet, and lets go of the rest.
  void gather_files(const std::filesystem::path& folder);

  std::string source_;
  Settings top_;
  const MissionKind* kind_;
  int model_version_;
  Settings scenario_;
  std::set<std::string> assigned_;
  Design design_;
  std::optional<StopRule> stop_;
  std::vector<Requirement> requirements_;
  InputFiles files_;
  std::vector<std::filesystem::path> input_paths_;
};

}  // namespace sortie
