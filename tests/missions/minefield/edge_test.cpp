// Fields that make no pattern, and settings that make no field.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/flying.hpp"
#include "tests/support/program.hpp"

namespace sortie::testing {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

TEST(MinefieldWithTooFewPoints, IsACountedNoFit) {
  for (const char* scenario :
       {R"({"survey.detection_probability": 0})", R"({"survey.window": [900, 900, 901, 901]})",
        R"({"pattern": {"rows": 2, "columns": 1}, "survey.detection_probability": 1})"}) {
    const Flown flown = fly(study_of("minefield", scenario, 20));
    EXPECT_EQ(flown.figures("fitted")["n"], 20) << scenario;
    EXPECT_EQ(flown.mean("fitted"), 0) << scenario;
    EXPECT_EQ(flown.mean("recovered"), 0) << scenario;
    EXPECT_EQ(flown.figures("error_spacing")["n"], 0) << scenario;
  }
}

TEST(MinefieldWithNoFit, MustSearchAllTheGround) {
  const Flown flown = fly(study_of("minefield", R"({"survey.detection_probability": 0})", 20));
  EXPECT_EQ(flown.mean("area_to_95"), 1);
  EXPECT_EQ(flown.mean("coverage_all"), 0);
}

TEST(MinefieldWithCertainDetection, IsRecovered) {
  EXPECT_EQ(
      fly(study_of("minefield", R"({"survey.detection_probability": 1})", 50)).mean("recovered"),
      1);
}

TEST(MinefieldProgram, WritesNoNanForAnyField) {
  const ScratchFolder folder;
  const auto not_a_number = ContainsRegex("[^a-z](nan|inf)[^a-z]");
  for (const std::string settings :
       {"survey.detection_probability=0", "survey.detection_probability=1",
        "pattern.rows=1 --set survey.columns=10", "pattern.columns=1",
        "noise.step=0 --set noise.turn_deg=0 --set noise.placement=1e-6",
        "noise.step=1e3 --set noise.turn_deg=45 --set survey.window=[-1e5,-1e5,1e5,1e5]",
        "survey.detection_probability=0 --set survey.clutter_density=0.02",
        "pattern.origin=[1e9,-1e9]"}) {
    const Finished finished = run_program(
        folder,
        "run minefield-paper --missions 10 --records --overwrite --out out --set " + settings);
    ASSERT_EQ(finished.status, 0) << settings << finished.err;
    EXPECT_THAT(finished.out, Not(not_a_number)) << settings;
    for (const std::string file :
         {"summary.json", "summary.csv", "curves.csv", "missions.csv", "run.json"})
      EXPECT_THAT(folder.read("out/" + file), Not(not_a_number)) << settings << " in " << file;
  }
}

TEST(MinefieldProgram, TimesTheFitterAlone) {
  const ScratchFolder folder;
  ASSERT_EQ(run_program(folder, "run minefield-paper --missions 20 --out out").status, 0);
  const Json run = Json::parse(folder.read("out/run.json"));
  EXPECT_GT(run.at("fits_per_second"), run["missions_per_second"]);
  ASSERT_EQ(run_program(folder, "run paper-cell --missions 20 --out cell").status, 0);
  EXPECT_FALSE(Json::parse(folder.read("cell/run.json")).contains("fits_per_second"));
}

TEST(MinefieldProgram, ExitsWithTwoOnAnImpossibleSetting) {
  const Finished finished =
      run_program(ScratchFolder(), "run minefield-paper --set noise.placement=0");
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.err, HasSubstr("noise.placement is 0; give a number from"));
}

TEST(MinefieldSettings, ThatAreImpossibleAreRefusedByName) {
  for (const auto& [key, value] : std::vector<std::pair<std::string, std::string>>{
           {"pattern.spacing", "0"},
           {"pattern.spacing", R"({"uniform": [6, 4]})"},
           {"pattern.spacing", R"({"uniform": [-1, 4]})"},
           {"pattern.spacing", R"({"normal": [5, 1]})"},
           {"pattern.rows", R"({"uniform": [2.5, 4]})"},
           {"pattern.origin", "[1]"},
           {"noise.step", "-0.1"},
           {"noise.placement", "1e-6"},
           {"survey.detection_probability", "1.01"},
           {"survey.clutter_density", "1000"},
           {"survey.window", "[0, 0, 10]"},
           {"survey.window", "[0, 5, 10, 5]"},
           {"survey.window", R"([{"uniform": [0, 11]}, 0, 10, 10])"},
           {"survey.centre_column", "10"},
           {"fit.max_spacing", "1"},
           {"fit.max_columns", "12"},
           {"fit.max_rows", "9"},
           {"fit.model", R"("straight")"}}) {
    const std::string scenario = fmt::format(R"({{"{}": {}}})", key, value);
    EXPECT_THAT(complaint_of([&] { return study_of("minefield", scenario, 1).plan_for(0); }),
                AllOf(StartsWith(key + " is "), HasSubstr("; give ")));
  }
}

}  // namespace
}  // namespace sortie::testing
