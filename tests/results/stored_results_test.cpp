// Results that an earlier Sortie wrote.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "host/results/folder.hpp"
#include "host/results/summary.hpp"
#include "sortie/sortie.hpp"
#include "tests/support/program.hpp"

namespace sortie::testing {
namespace {

class StoredResults : public ::testing::TestWithParam<std::string> {
 protected:
  StoredResults() {
    std::filesystem::copy(SORTIE_SOURCE_DIR "/tests/fixtures/" + GetParam(),
                          folder.path() / "stored", std::filesystem::copy_options::recursive);
  }

  ScratchFolder folder;
};

/// Later versions may add fields.
void expect_all_kept(const Json& stored, const Json& now) {
  const Json values = stored.flatten();
  for (const auto& [pointer, value] : values.items()) {
    if (value.is_null()) continue;
    EXPECT_EQ(now.value(Json::json_pointer(pointer), Json()), value) << pointer;
  }
}

TEST_P(StoredResults, OpenWholeAndAreReported) {
  const Json stored = Json::parse(folder.read("stored/summary.json"));
  const Checkpoint checkpoint = read_results(folder.path() / "stored");
  std::string text;
  write_summary(checkpoint.identity.open(), checkpoint,
                {.summary_json = [&](std::string_view part) { text += part; }}, 1);
  expect_all_kept(stored, Json::parse(text));
  EXPECT_EQ(Results{.folder = folder.path() / "stored"}.cases().size(), stored.at("cases").size());

  output_of(folder, "report stored");
  EXPECT_THAT(folder.read("stored/report.html"),
              ::testing::HasSubstr(stored.at("study").at("question").dump()));
}

TEST_P(StoredResults, CarryOnUnderTheirOwnModelAlone) {
  const Identity identity = read_results(folder.path() / "stored").identity;
  const std::string command =
      fmt::format("run stored/study.json --missions {} --shard {} {}",
                  2 * identity.study.at("missions").get<int>(), identity.shard.text(),
                  identity.records ? "--records" : "");
  const Finished resumed = run_program(folder, command + " --out stored");
  if (identity.model_version != kModelVersion) {
    EXPECT_EQ(resumed.status, 2);
    EXPECT_THAT(resumed.err, ::testing::HasSubstr("model_version"));
    return;
  }
  ASSERT_EQ(resumed.status, 0) << resumed.err;
  output_of(folder, command + " --out fresh");
  for (const std::string file :
       {"summary.json", "curves.csv", identity.records ? "missions.csv" : "summary.csv"})
    EXPECT_TRUE(folder.read("stored/" + file) == folder.read("fresh/" + file))
        << file << " differs. If the missions have changed, raise kModelVersion";
}

INSTANTIATE_TEST_SUITE_P(Format1, StoredResults,
                         ::testing::Values("format-1/search", "format-1/real-search-shard",
                                           "format-1/cell", "format-1/minefield",
                                           "format-1/guided-search"));

}  // namespace
}  // namespace sortie::testing
