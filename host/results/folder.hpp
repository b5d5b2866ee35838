#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "host/results/pending_file.hpp"
#include "host/study/study.hpp"

namespace sortie {

inline constexpr std::string_view kSummaryJson = "summary.json";
inline constexpr std::string_view kSummaryCsv = "summary.csv";
inline constexpr std::string_view kCurvesCsv = "curves.csv";
inline constexpr std::string_view kRunJson = "run.json";
inline constexpr std::string_view kMissionsCsv = "missions.csv";

/// results/<name>, with anything that does not belong in a folder's name replaced.
std::filesystem::path default_folder(std::string_view study_name);

/// What a folder holds of a study.
struct EarlierResults {
  Json summary{};
  bool complete = false;
  bool has_records = false;
};

/// A results folder, created if need be, and locked for as long as this object or its process
/// lives.
class ResultsFolder {
 public:
  explicit ResultsFolder(std::filesystem::path path);
  ResultsFolder(const ResultsFolder&) = delete;
  ResultsFolder& operator=(const ResultsFolder&) = delete;
  ~ResultsFolder();

  std::filesystem::path operator/(std::string_view file) const { return path_ / file; }

  /// Throws InputError if running `study` here would lose anything.
  [[nodiscard]] EarlierResults earlier_results(const Study& study, bool wants_records) const;

  /// Makes `files`, summary.json first, the results. Earlier ones survive until all of these are on
  /// the disk.
  void replace_with(std::span<PendingFile* const> files) const;

 private:
  std::filesystem::path path_;
  int lock_ = -1;
};

}  // namespace sortie
