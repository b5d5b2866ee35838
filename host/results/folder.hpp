#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "host/base/error.hpp"
#include "host/results/checkpoint.hpp"
#include "host/results/folder_lock.hpp"

namespace sortie {

inline constexpr std::string_view kCheckpointFile = "checkpoint.bin";
inline constexpr std::string_view kSummaryJson = "summary.json";
inline constexpr std::string_view kSummaryCsv = "summary.csv";
inline constexpr std::string_view kCurvesCsv = "curves.csv";
inline constexpr std::string_view kSamplesCsv = "samples.csv";
inline constexpr std::string_view kRunJson = "run.json";
inline constexpr std::string_view kReportHtml = "report.html";
inline constexpr std::string_view kMissionsCsv = "missions.csv";
inline constexpr std::string_view kSpoolFolder = "missions.spool";

/// results/<name>, with anything that does not belong in a folder's name replaced.
std::filesystem::path default_folder(std::string_view study_name);

/// How `other` differs from `identity` in anything but its shard, its number of missions and how
/// it is presented, as in
/// "seed is 2, not 1".
std::optional<std::string> difference_between(const Identity& other, const Identity& identity);

/// The checkpoint of a folder that must have one. Throws InputError, naming the folder.
Checkpoint read_results(const std::filesystem::path& folder);

InputError damaged_summary(const std::filesystem::path& folder);

/// Its run.json, or null without a sound one: nothing depends on it.
Json read_run(const std::filesystem::path& folder);

/// A results folder, created if need be, and locked for as long as this object or its process
/// lives.
class ResultsFolder {
 public:
  /// It never replaces or removes any of `inputs`.
  explicit ResultsFolder(std::filesystem::path path,
                         std::vector<std::filesystem::path> inputs = {});

  std::filesystem::path operator/(std::string_view file) const { return path_ / file; }
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] bool holds(std::string_view file) const {
    return std::filesystem::exists(path_ / file);
  }

  /// What a campaign here starts from: the work of earlier runs of it, or nothing. Throws
  /// InputError if running it would lose anything.
  [[nodiscard]] Checkpoint starting_point(const Identity& identity) const;

  /// Throws InputError unless Sortie may write this file.
  void check_writable(std::string_view file) const;
  /// The same for all that a campaign writes.
  void check_campaign_files(const Study& study, bool records) const;

  /// Removes those that Sortie wrote, in their order.
  void remove_own(std::span<const std::string_view> files) const;
  /// Removes the files of an earlier campaign.
  void clear() const;

 private:
  std::filesystem::path path_;
  std::vector<std::filesystem::path> inputs_;
  FolderLock lock_;
};

}  // namespace sortie
