#include "host/results/folder.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <fstream>
#include <utility>

#include "host/base/error.hpp"
#include "host/config/json_text.hpp"
#include "host/results/own_files.hpp"

namespace sortie {
namespace {

namespace fs = std::filesystem;

// The checkpoint is last, so that a folder that is only partly cleared still says what it was.
constexpr std::array kResultFiles{kSummaryJson, kSummaryCsv,  kCurvesCsv,
                                  kSamplesCsv,  kRunJson,     kReportHtml,
                                  kMissionsCsv, kSpoolFolder, kCheckpointFile};

/// Names the deepest key that differs.
// NOLINTNEXTLINE(misc-no-recursion): as deep as a study.
std::optional<std::string> differing_key(const std::string& key, const Json& other,
                                         const Json& ours) {
  if (other == ours) return std::nullopt;
  if (other.is_object() && ours.is_object()) {
    for (const auto& [part, value] : ours.items()) {
      if (!other.contains(part)) continue;
      const bool is_top = key.empty() || key == "scenario";
      if (auto found =
              differing_key(is_top ? part : fmt::format("{}.{}", key, part), other[part], value))
        return found;
    }
  }
  return fmt::format("{} is {}, not {}", key, quoted_briefly(other), quoted_briefly(ours));
}

/// As " (world.prior.file)", if the scenario itself names that file.
std::string key_naming(const std::string& path, const Json& study) {
  for (const auto& [key, text] : texts_in(study.at("scenario"))) {
    if (text == path) return fmt::format(" ({})", key);
  }
  return "";
}

bool can_be_extended(const Study& earlier, const Study& later) {
  return !later.questions().solve &&
         earlier.only_round().missions_each == later.only_round().missions_each;
}

}  // namespace

std::optional<std::string> difference_between(const Identity& other, const Identity& identity) {
  if (auto found =
          differing_key("mission", other.study.at("mission"), identity.study.at("mission")))
    return found;
  if (auto found = differing_key("model_version", other.model_version, identity.model_version))
    return found;
  for (const auto& [path, file] : identity.files) {
    if (other.files.contains(path) && other.files.at(path)->checksum != file->checksum)
      return fmt::format("the input file {}{} had other contents", path,
                         key_naming(path, identity.study));
  }
  Json study = other.open().resolved();  // With the defaults of any keys that are newer than it.
  study["missions"] = identity.study.at("missions");
  Json ours = identity.study;
  for (const char* key : {"rank", "headline"}) {  // No sum depends on these.
    study.erase(key);
    ours.erase(key);
  }
  // A key that only one has, such as `solve`, is named as null in the other.
  for (const auto& [key, value] : ours.items()) study.emplace(key, nullptr);
  for (const auto& [key, value] : study.items()) ours.emplace(key, nullptr);
  return differing_key("", study, ours);
}

Checkpoint read_results(const fs::path& folder) {
  return reading(folder.string(), [&] {
    if (!fs::exists(folder / kCheckpointFile))
      throw InputError("there is no {} in it; give a results folder", kCheckpointFile);
    return Checkpoint::read(folder / kCheckpointFile);
  });
}

InputError damaged_summary(const fs::path& folder) {
  return InputError(
      "{}: {} is missing or damaged; run the same study into this folder, which writes it again",
      folder.string(), kSummaryJson);
}

Json read_run(const fs::path& folder) {
  if (!is_own_file(folder / kRunJson)) return nullptr;
  const Json run =
      Json::parse(std::ifstream(folder / kRunJson), nullptr, /*allow_exceptions=*/false);
  return run.is_object() ? run : Json();
}

fs::path default_folder(std::string_view study_name) {
  std::string name(study_name.substr(0, 200));
  std::ranges::replace_if(
      name,
      [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0 && c != '_' && c != '.'; },
      '-');
  if (name.starts_with('.')) name.front() = '-';
  return fs::path("results") / name;
}

ResultsFolder::ResultsFolder(fs::path path, std::vector<fs::path> inputs)
    : path_(std::move(path)), inputs_(std::move(inputs)), lock_(path_) {
  PendingFile::remove_stale(path_);
}

Checkpoint ResultsFolder::starting_point(const Identity& identity) const {
  const auto refusal = [&](const std::string& what) {
    return InputError("{}: it holds results {}; give another --out, or --overwrite to replace them",
                      path_.string(), what);
  };
  if (!holds(kCheckpointFile)) {
    const auto* stray = std::ranges::find_if(
        kResultFiles, [&](std::string_view file) { return is_own_file(path_ / file); });
    if (stray != kResultFiles.end())
      throw refusal(fmt::format("such as {}, but no {}", *stray, kCheckpointFile));
    return {.identity = identity,
            .groups = PackedGroups(form_groups(Study(identity.study).design()).size())};
  }

  Checkpoint checkpoint = read_results(path_);
  Identity& earlier = checkpoint.identity;
  if (const auto difference = difference_between(earlier, identity))
    throw refusal("for which " + *difference);
  if (earlier.shard != identity.shard)
    throw refusal(
        fmt::format("of --shard {}, not {}", earlier.shard.text(), identity.shard.text()));
  const Json& missions = identity.study.at("missions");
  if (earlier.study.at("missions") > missions) {
    throw refusal(fmt::format("for which missions is {}, more than {}",
                              earlier.study.at("missions").dump(), missions.dump()));
  }
  if (earlier.study.at("missions") != missions &&
      !can_be_extended(earlier.open(), identity.open())) {
    throw refusal(fmt::format(
        "for which missions is {}, and `uncertain` and `solve` share out their missions by that "
        "number, so they cannot be extended",
        earlier.study.at("missions").dump()));
  }
  if (identity.records && !earlier.records) throw refusal("flown without --records");
  earlier.study = identity.study;
  earlier.typed_units = identity.typed_units;
  return checkpoint;
}

void ResultsFolder::check_writable(std::string_view file) const {
  check_replaceable(path_ / file, inputs_);
}

void ResultsFolder::check_campaign_files(const Study& study, bool records) const {
  for (const std::string_view file : kResultFiles) {
    if (file == kSamplesCsv && !study.is_sampled()) continue;
    if (records || (file != kMissionsCsv && file != kSpoolFolder)) check_writable(file);
  }
}

void ResultsFolder::remove_own(std::span<const std::string_view> files) const {
  // All are told apart first, since one file may vouch for another.
  std::vector<fs::path> own;
  for (const std::string_view file : files) {
    if (is_own_file(path_ / file) && !is_among(path_ / file, inputs_)) own.push_back(path_ / file);
  }
  for (const fs::path& path : own) fs::remove_all(path);
}

void ResultsFolder::clear() const { remove_own(kResultFiles); }

}  // namespace sortie
