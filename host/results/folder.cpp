#include "host/results/folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

#include "host/error.hpp"
#include "host/study/json_text.hpp"

namespace sortie {
namespace {

namespace fs = std::filesystem;

constexpr std::array kResultFiles{kSummaryJson, kSummaryCsv, kCurvesCsv, kRunJson, kMissionsCsv};
constexpr std::string_view kRemedy = "give another --out, or --overwrite to replace them";

void refuse_another_study(const Json& summary, const Study& study) {
  if (summary.at("model_version") != kModelVersion) {
    throw InputError("it holds results of model_version {}, and this is {}; {}",
                     quoted_briefly(summary.at("model_version")), kModelVersion, kRemedy);
  }
  const Json& earlier = summary.at("study");
  const auto compare = [](std::string_view key, const Json& before, const Json& now) {
    if (before == now) return;
    throw InputError("it holds results for which {} is {}, not {}; {}", key, quoted_briefly(before),
                     quoted_briefly(now), kRemedy);
  };
  const Json now = study.resolved();
  for (const auto& [key, value] : now.items()) {
    if (key != "missions" && key != "scenario") compare(key, earlier.at(key), value);
  }
  const Study before(earlier);
  for (const Key& key : study.kind().keys)
    compare(key.name, before.scenario()[key.name], study.scenario()[key.name]);
}

}  // namespace

fs::path default_folder(std::string_view study_name) {
  std::string name(study_name.substr(0, 200));
  std::ranges::replace_if(
      name,
      [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0 && c != '_' && c != '.'; },
      '-');
  if (name.starts_with('.')) name.front() = '-';
  return fs::path("results") / name;
}

ResultsFolder::ResultsFolder(fs::path path) : path_(std::move(path)) {
  std::error_code error;
  fs::create_directories(path_, error);
  if (!error) {
    lock_ = open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock_ < 0) error.assign(errno, std::generic_category());
  }
  if (error)
    throw InputError("{}: cannot use it as a folder ({}); give another --out", path_.string(),
                     error.message());
  if (flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    close(lock_);
    throw InputError("{}: another run is writing there; wait for it, or give another --out",
                     path_.string());
  }
}

ResultsFolder::~ResultsFolder() { close(lock_); }

EarlierResults ResultsFolder::earlier_results(const Study& study, bool wants_records) const {
  const auto holds = [&](std::string_view file) { return fs::exists(path_ / file); };
  return reading(path_.string(), [&] {
    if (!holds(kSummaryJson)) {
      const auto* stray = std::ranges::find_if(kResultFiles, holds);
      if (stray == kResultFiles.end()) return EarlierResults();
      throw InputError("it holds results such as {}, but no {}; {}", *stray, kSummaryJson, kRemedy);
    }

    EarlierResults earlier{.has_records = holds(kMissionsCsv)};
    std::uint64_t missions = 0;
    try {
      earlier.summary = Json::parse(std::ifstream(path_ / kSummaryJson));
      refuse_another_study(earlier.summary, study);
      missions = earlier.summary.at("cases").at(0).at("missions").get<std::uint64_t>();
    } catch (const Json::exception&) {
      throw InputError("it holds results whose {} is damaged, or not Sortie's; {}", kSummaryJson,
                       kRemedy);
    }
    if (missions > study.missions()) {
      throw InputError("it holds results for which missions is {}, more than {}; {}", missions,
                       study.missions(), kRemedy);
    }
    if (wants_records && !earlier.has_records)
      throw InputError("it holds results flown without --records; {}", kRemedy);
    earlier.complete =
        missions == study.missions() && holds(kSummaryCsv) && holds(kCurvesCsv) && holds(kRunJson);
    return earlier;
  });
}

void ResultsFolder::replace_with(std::span<PendingFile* const> files) const {
  for (PendingFile* file : files) file->flush();
  // The rest go first, so that summary.json never stands beside files of another run.
  for (const std::string_view file : kResultFiles) {
    if (file != kSummaryJson) fs::remove(path_ / file);
  }
  for (PendingFile* file : files) file->publish();
}

}  // namespace sortie
