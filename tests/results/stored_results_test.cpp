// Results that an earlier Sortie wrote.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "host/results/folder.hpp"
#include "host/results/summary.hpp"
#include "sortie/sortie.hpp"
#include "tests/support/program.hpp"

namespace sortie::testing {
namespace {

namespace fs = std::filesystem;

fs::path fixtures() { return SORTIE_SOURCE_DIR "/tests/fixtures"; }

/// As "format-1/cell".
std::vector<std::string> stored_folders() {
  std::vector<std::string> folders;
  for (const auto& entry : fs::recursive_directory_iterator(fixtures())) {
    if (entry.path().filename() == kCheckpointFile)
      folders.push_back(entry.path().parent_path().lexically_relative(fixtures()));
  }
  std::ranges::sort(folders);
  return folders;
}

class StoredResults : public ::testing::TestWithParam<std::string> {
 protected:
  StoredResults() {
    fs::copy(fixtures() / GetParam(), folder.path() / "stored", fs::copy_options::recursive);
  }

  static bool is_past_todays_limits() { return GetParam() == "format-1/long-rows"; }
  static bool has_misread_files() { return GetParam() == "format-1/misread-files"; }

  /// Flies a study with the stored one's options.
  Finished run(const std::string& study, int times_as_long, const std::string& out) {
    const Identity identity = read_results(fixtures() / GetParam()).identity;
    return run_program(
        folder, fmt::format("run {} --missions {} --shard {} {} --out {}", study,
                            times_as_long * identity.study.at("missions").get<int>(),
                            identity.shard.text(), identity.records ? "--records" : "", out));
  }

  ScratchFolder folder;
};

/// Later versions may add fields, and may withdraw a claim that the sums do not bear out.
void expect_all_kept(const Json& stored, const Json& now) {
  const Json values = stored.flatten();
  for (const auto& [pointer, value] : values.items()) {
    const Json kept = now.value(Json::json_pointer(pointer), Json());
    const bool is_trust = pointer.ends_with("/reliable") || pointer.ends_with("/significant");
    const bool is_quantiles_end = pointer.contains("/quantiles/") && pointer.ends_with("/ci95/1");
    if (value.is_null() || (is_trust && kept.is_boolean()) || (is_quantiles_end && kept.is_null()))
      continue;
    if (pointer.contains("/quantiles/") && pointer.ends_with("/value")) {
      EXPECT_LE(kept, value) << pointer;
    } else if (pointer.ends_with("/bound")) {
      EXPECT_GE(kept, value) << pointer;
    } else {
      EXPECT_EQ(kept, value) << pointer;
    }
  }
}

TEST_P(StoredResults, OpenWholeAndAreReported) {
  const Json stored = Json::parse(folder.read("stored/summary.json"));
  const Checkpoint checkpoint = read_results(folder.path() / "stored");
  std::string text;
  std::string curves;
  write_summary(checkpoint.identity.open(), checkpoint,
                {.summary_json = [&](std::string_view part) { text += part; },
                 .curves_csv = [&](std::string_view part) { curves += part; }},
                1);
  expect_all_kept(stored, Json::parse(text));
  EXPECT_TRUE(curves == folder.read("stored/curves.csv"));
  EXPECT_EQ(Results{.folder = folder.path() / "stored"}.cases().size(), stored.at("cases").size());

  output_of(folder, "report stored");
  EXPECT_THAT(folder.read("stored/report.html"),
              ::testing::HasSubstr(stored.at("study").at("question").dump()));
}

TEST_P(StoredResults, CarryOnUnderTheirOwnModelAlone) {
  const Study study = read_results(folder.path() / "stored").identity.open();
  const int times_as_long = study.questions().solve ? 1 : 2;  // A solution cannot be extended.
  const Finished resumed = run("stored/study.json", times_as_long, "stored");
  if (study.model_version() != study.kind().model_version || is_past_todays_limits()) {
    EXPECT_EQ(resumed.status, 2);
    if (has_misread_files()) return;
    EXPECT_THAT(resumed.err,
                ::testing::HasSubstr(is_past_todays_limits() ? "give at most" : "model_version"));
    return;
  }
  ASSERT_EQ(resumed.status, 0) << resumed.err;
  ASSERT_EQ(run("stored/study.json", times_as_long, "fresh").status, 0);
  const bool has_records = fs::exists(folder.path() / "stored/missions.csv");
  for (const std::string file :
       {"summary.json", "curves.csv", has_records ? "missions.csv" : "summary.csv"})
    EXPECT_TRUE(folder.read("stored/" + file) == folder.read("fresh/" + file))
        << file << " differs. If the missions have changed, raise this kind's model_version";
}

TEST_P(StoredResults, HoldAStudyThatStillFlies) {
  folder.write("stored/resolved.json",
               Json::parse(folder.read("stored/summary.json"))["study"].dump());
  const Finished finished = run("stored/resolved.json", 1, "fresh");
  EXPECT_EQ(finished.status, is_past_todays_limits() || has_misread_files() ? 2 : 0)
      << finished.err;
}

INSTANTIATE_TEST_SUITE_P(All, StoredResults, ::testing::ValuesIn(stored_folders()));

TEST(StoredShards, OfAnEarlierModelStillMerge) {
  const ScratchFolder folder;
  const std::string shards = (fixtures() / "format-1/slow-search-shard-").string();
  output_of(folder, fmt::format("merge {0}0 {0}1 --out merged", shards));
  const Json summary = Json::parse(folder.read("merged/summary.json"));
  EXPECT_EQ(summary["model_version"], 1);
  EXPECT_EQ(summary["cases"][0]["missions"], 6);
}

TEST(ModelVersions, EachHaveAStoredFolder) {
  std::set<std::pair<std::string, int>> stored;
  for (const std::string& name : stored_folders()) {
    const Study study = read_results(fixtures() / name).identity.open();
    stored.emplace(study.kind().name, study.model_version());
  }
  for (const MissionKind* kind : mission_kinds()) {
    for (int version = 1; version <= kind->model_version; ++version)
      EXPECT_TRUE(stored.contains({kind->name, version}))
          << "add a fixture of " << kind->name << ", model " << version;
  }
}

}  // namespace
}  // namespace sortie::testing
