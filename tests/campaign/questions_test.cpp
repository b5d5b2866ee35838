// One straight pass along a strip finds an object with the chance W·v·t/A.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>

#include "host/config/json_text.hpp"
#include "tests/support/flying.hpp"
#include "tests/support/program.hpp"

namespace sortie::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::Ge;
using ::testing::HasSubstr;
using ::testing::Le;

constexpr double kStripArea = 10'000 * 200;
constexpr const char* kUnknownWidthAndSpeed =
    R"("uncertain": {"sensor.sweep_width": {"uniform": [60, 180]}, "vehicle.speed": {"uniform": [3, 7]}})";
constexpr const char* kTimeForHalf = R"("require": [{"metric": "success", "at_least": 0.5}],
    "solve": {"key": "vehicle.max_seconds", "between": ["2 min", "33 min"]})";

std::string strip_text(const std::string& keys) {
  return fmt::format(R"({{"mission": "area-search", "scenario": {{
      "area": {{"width": 10000, "height": 200}}, "sensor": {{"sweep_width": 180, "sideways": true}},
      "vehicle": {{"speed": 5, "max_seconds": 1200}},
      "policy": {{"name": "waypoints", "waypoints": [[0, 100], [10000, 100]]}}}}, {}}})",
                     keys);
}

Json strip_cases(const std::string& keys) {
  return fly_without_records(study_from(strip_text(keys))).summary.at("cases");
}

TEST(Uncertain, GivesTheMeanTheSpreadAndTheIndicesOfAProduct) {
  const Json each =
      strip_cases(fmt::format(R"({}, "sensitivity": {{"metric": "success"}}, "missions": 200000)",
                              kUnknownWidthAndSpeed))[0];
  const Json& success = each["metrics"]["success"];
  EXPECT_NEAR(success["mean"], 120 * 5 * 1200 / kStripArea, 4 * success["se"].get<double>());
  // `distance` is v·t, with no noise. It is uniform from 3,600 to 8,400.
  EXPECT_NEAR(each["spread"]["distance"]["0.05"], 3840, 30);
  EXPECT_NEAR(each["spread"]["distance"]["0.95"], 8160, 30);

  constexpr double kOfWidth = 0.25 / 3;  // The squared coefficients of variation.
  constexpr double kOfSpeed = 0.16 / 3;
  constexpr double kBoth = kOfWidth * kOfSpeed;
  for (std::size_t input = 0; const double part : {kOfWidth, kOfSpeed}) {
    const Json& indices = each["sensitivity"][input++];
    for (const auto& [name, truth] :
         {std::pair("first_order", part), std::pair("total", part + kBoth)}) {
      const double width =
          indices[name]["ci95"][1].get<double>() - indices[name]["ci95"][0].get<double>();
      EXPECT_NEAR(indices[name]["value"], truth / (kOfWidth + kOfSpeed + kBoth), width);
      EXPECT_LT(width, 0.08);
    }
  }
}

TEST(Uncertain, IntervalsHoldTheErrorOfFewPointsWithManyMissions) {
  int held = 0;
  constexpr int kSeeds = 60;
  for (int seed = 0; seed < kSeeds; ++seed) {
    const Json ends = strip_cases(
        fmt::format(R"({}, "sampling": {{"points": 16}}, "missions": 16000, "seed": {})",
                    kUnknownWidthAndSpeed, seed))[0]["metrics"]["success"]["ci95"];
    held += static_cast<int>(ends[0] <= 0.36 && ends[1] >= 0.36);
  }
  EXPECT_GE(held, 52);  // Three standard errors below 95%. The missions' error alone would hold 10.
}

TEST(Solve, FindsTheThresholdFromEitherSide) {
  constexpr double kSeconds = 0.5 * kStripArea / (180 * 5);
  const Json above = strip_cases(fmt::format(R"({}, "missions": 40000)", kTimeForHalf))[0];
  EXPECT_THAT(above["solution"]["value"].get<double>(), AllOf(Ge(kSeconds), Le(1.012 * kSeconds)));
  EXPECT_LE(above["solution"]["ci95"][0], kSeconds);
  EXPECT_EQ(above["requirements"][0]["verdict"], "met");

  // `distance` has no noise.
  const Json below =
      strip_cases(R"("require": [{"metric": "distance", "at_most": "5 km"}], "missions": 100,
      "solve": {"key": "vehicle.speed", "between": [1, 8]})")[0]["solution"];
  EXPECT_EQ(below["safe_side"], "below");
  EXPECT_THAT(below["value"].get<double>() * 1200, AllOf(Ge(4950), Le(5000)));
}

TEST(Solve, FindsTheLeastWholeNumber) {
  // Each run finds half of what is left, so 90% takes four.
  const Json solution =
      fly_without_records(study_from(R"({"mission": "area-search", "missions": 500,
      "scenario": {"area": {"width": 100, "height": 100}, "sensor": {"curve": [[0, 0.5], [50, 0.5]], "sideways": true},
                   "vehicle.speed": 1, "policy.spacing": 100},
      "require": [{"metric": "success", "at_least": 0.9}], "solve": {"key": "policy.repeats", "between": [1, 40]}})"))
          .summary["cases"][0]["solution"];
  EXPECT_EQ(solution["value"], 4);
  EXPECT_THAT(solution["ci95"], ElementsAre(4, 4));
}

TEST(Solve, SaysWhenNoThresholdLiesBetweenTheEnds) {
  for (const auto& [limit, status] :
       {std::pair(0.95, "never met"), std::pair(0.001, "always met")}) {
    const Json solution =
        strip_cases(fmt::format(R"("require": [{{"metric": "success", "at_least": {}}}],
        "solve": {{"key": "vehicle.max_seconds", "between": [100, 1900]}})",
                                limit))[0]["solution"];
    EXPECT_EQ(solution["status"], status);
    EXPECT_TRUE(solution["value"].is_null());
  }
}

TEST(Solve, DoesNotCallALimitUnmetWhereMissionsWereOnlyCutShort) {
  const ScratchFolder folder;
  folder.write(
      "study.json",
      R"({"mission": "search", "missions": 20, "require": [{"metric": "seconds", "at_most": 33.5}],
      "solve": {"key": "vehicle.max_steps", "between": [5, 60]}})");
  EXPECT_THAT(output_of(folder, "run study.json"), HasSubstr("is shown to meet the requirement"));
}

TEST(Solve, NamesARequirementThatFailsFurtherOn) {
  const ScratchFolder folder;
  folder.write("study.json",
               strip_text(R"("solve": {"key": "vehicle.max_seconds", "between": [100, 1900]},
      "require": [{"metric": "success", "at_least": 0.3}, {"metric": "distance", "at_most": 6000}])"));
  EXPECT_THAT(output_of(folder, "run study.json"), HasSubstr("But another requirement fails by"));
}

TEST(Uncertain, InputsWithNoEffectGiveNoSpread) {
  for (int seed = 1; seed <= 6; ++seed) {
    const Json spread = strip_cases(fmt::format(
        R"("seed": {}, "uncertain": {{"sensor.false_contacts": {{"uniform": [1, 2]}}}})",
        seed))[0]["spread"]["success"];
    EXPECT_EQ(spread["0.05"], spread["0.95"]);
  }
}

TEST(Quantiles, AreJudgedFromOrderStatisticsAndMindTheBudget) {
  // 54% are found, evenly over 1,200 s, so the 27% point is at 600 s.
  const Json judged = strip_cases(R"("require": [
      {"metric": "seconds_to_find", "quantile": 0.27, "at_most": "11 min"},
      {"metric": "seconds_to_find", "quantile": 0.27, "at_most": "9 min"},
      {"metric": "seconds_to_find", "quantile": 0.9, "at_most": "20 min"},
      {"metric": "seconds_to_find", "quantile": 0.9, "at_most": "1 h"},
      {"metric": "seconds_to_find", "quantile": 0.9, "at_least": "15 min"}])")[0]["requirements"];
  std::vector<std::string> verdicts;
  for (const Json& each : judged) verdicts.push_back(each["verdict"]);
  EXPECT_THAT(verdicts, ElementsAre("met", "not met", "not met", "undecided", "met"));
  EXPECT_THAT(judged[3]["reason"].get<std::string>(), HasSubstr("cut short"));

  const Json stopped = strip_cases(R"("missions": 10000000,
      "stop": {"metric": "seconds_to_find", "quantile": 0.27, "relative_half_width": 0.024})")[0];
  EXPECT_EQ(stopped["missions"], 32'000);  // 1.96·√(0.73 / 0.27 / n) is 2.4% at 18,000.
  EXPECT_NEAR(stopped["metrics"]["seconds_to_find"]["quantiles"]["0.27"]["value"], 600, 24);
}

TEST(Rank, TakesOnlyCasesThatMeetTheRequirements) {
  const std::string variants =
      R"("variants": {"poor": {"sensor.sweep_width": 60, "cost": 1}, "fair": {"sensor.sweep_width": 150, "cost": 2},
      "good": {"cost": 3}, "twin": {"cost": 3}}, "require": [{"metric": "success", "at_least": 0.4}])";
  const auto standings = [&](const char* rank) {
    Json all;
    for (const Json& each : strip_cases(variants + rank))
      all.push_back({each["rank"], each["may_be_best"]});
    return all;
  };
  EXPECT_EQ(standings(R"(, "rank": {"by": "cost"})"),
            parse_json("[[null, false], [1, true], [2, false], [2, false]]"));
  EXPECT_EQ(standings(R"(, "rank": {"by": "success"})"),
            parse_json("[[null, false], [3, false], [1, true], [1, true]]"));
}

TEST(Questions, GiveTheSameBytesHoweverTheyAreFlown) {
  const std::string common =
      fmt::format(R"({}, "sensitivity": {{"metric": "success", "samples": 32}}, "missions": 3000,
      "sweep": {{"objects.count": [1, 2]}}, "rank": {{"by": "success"}})",
                  kUnknownWidthAndSpeed);
  for (
      const std::string& keys :
      {common, common + ", " + kTimeForHalf,
       common +
           R"(, "stop": {"metric": "success", "absolute_half_width": 0.1, "min_missions": 100})"}) {
    const ScratchFolder folder;
    folder.write("study.json", strip_text(keys));
    output_of(folder, "run study.json --records --threads 1 --out whole");
    for (int shard = 0; shard < 3; ++shard)
      output_of(folder,
                fmt::format("run study.json --records --shard {0}/3 --out shard{0}", shard));
    output_of(folder, "merge shard0 shard1 shard2 --out merged");
    output_of(folder, "run study.json --records --threads 3 --out resumed --max-seconds 0.01");
    output_of(folder, "run study.json --records --threads 3 --out resumed");
    for (const std::string file : {"/summary.json", "/samples.csv", "/missions.csv"}) {
      EXPECT_TRUE(folder.read("merged" + file) == folder.read("whole" + file)) << file << keys;
      EXPECT_TRUE(folder.read("resumed" + file) == folder.read("whole" + file)) << file << keys;
    }
    const Json replayed =
        Json::parse(output_of(folder, "replay whole --case objects.count=2 --mission 1000"));
    EXPECT_THAT(folder.read("whole/missions.csv"),
                ::testing::ContainsRegex(fmt::format(
                    "\n1,1000,[^\n]*,{}\n", replayed["metrics"]["distance"].get<double>())));
  }
}

TEST(Questions, ThatContradictThemselvesAreRefusedByName) {
  const std::string solve = R"("require": [{"metric": "success", "at_least": 0.5}], "solve": )";
  for (
      const auto& [keys, cause] : std::vector<std::pair<std::string, std::string>>{
          {R"("uncertain": {"vehicle.speed": {"uniform": [7, 3]}})",
           "uncertain: vehicle.speed: uniform is [7,3]"},
          {R"("uncertain": {"vehicle.speed": {"normal": [1, 5]}})", "42% of this normal law"},
          {R"("uncertain": {"policy.name": {"uniform": [1, 2]}})",
           "policy.name: it is no single number"},
          {R"("uncertain": {"vehicle.speed": {"uniform": [3, 7]}}, "sweep": {"vehicle.speed": [1, 2]})",
           "vehicle.speed is also set"},
          {R"("sensitivity": {"metric": "success"})", "sensitivity needs inputs"},
          {R"("solve": {"key": "vehicle.speed", "between": [1, 2]})", "give \"require\" too"},
          {solve + R"({"key": "vehicle.speed", "between": [2, 1]})", "solve: between is [2,1]"},
          {solve + R"({"key": "vehicle.sped", "between": [1, 2]})", "did you mean vehicle.speed?"},
          {R"("rank": {"by": "success"})", "rank: there is one case"},
          {R"("variants": {"a": {"cost": 1}, "b": {}}, "rank": {"by": "cost"})", "every variant"},
          {R"("require": [{"metric": "any_missed", "quantile": 0.9, "at_most": 0}])",
           "only 0 or 1"}})
    EXPECT_THAT(complaint_of([&] { study_from(strip_text(keys)); }), HasSubstr(cause));
}

TEST(TheAnswer, GivesOnlyALowerBoundOnTheTimeToFindWhatIsNeverFound) {
  const ScratchFolder folder;
  folder.write("study.json", strip_text(R"("missions": 100)"));
  EXPECT_THAT(output_of(folder, "run study.json --set objects.undetectable_fraction=1"),
              ::testing::ContainsRegex("seconds_to_find +at least 20"));
}

TEST(TheAnswer, ComesFirstInTheStudysOwnUnits) {
  const ScratchFolder folder;
  folder.write("study.json",
               strip_text(fmt::format(R"("question": "How long?", {})", kTimeForHalf)));
  EXPECT_THAT(
      output_of(folder, "run study.json"),
      ::testing::ContainsRegex("^How long.\nThe search time must be at least 18\\.[0-9]+ min"));
  EXPECT_THAT(output_of(folder, "run sonar-clearance --missions 20000"),
              ::testing::ContainsRegex(
                  "^[^\n]*\nThe best is synthetic aperture: [^\n]* is 1[12]\\.[0-9]+ h"));
  EXPECT_THAT(output_of(folder, "run minefield-survey --missions 20 --set survey.columns=4"),
              AllOf(HasSubstr("good detector, 4 columns"), ::testing::Not(HasSubstr("3 columns"))));
}

TEST(Keys, AreExplainedOneByOneAndGuessedOnlyWhenNear) {
  const ScratchFolder folder;
  EXPECT_THAT(output_of(folder, "keys policy.repeats"),
              AllOf(HasSubstr("area-search"), HasSubstr("The default is 1")));
  expect_refusal(folder, "keys policy.repeat", "did you mean policy.repeats?");
  expect_refusal(folder, "run paper-search --set banana=1",
                 "banana is not a known key; `sortie keys` lists them");
}

}  // namespace
}  // namespace sortie::testing
