#include "host/study/study.hpp"

#include <gmock/gmock.h>

#include "host/config/json_text.hpp"
#include "host/study/bundled.hpp"
#include "tests/support/flying.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

struct Refusal {
  std::string input, complaint;
};

TEST(Study, NeedsOnlyItsMission) {
  const Json resolved = Study(parse_json(R"({"mission": "search"})")).resolved();
  EXPECT_EQ(resolved["seed"], 1);
  EXPECT_EQ(resolved["missions"], 10'000);
  EXPECT_EQ(resolved["scenario"]["search_sensor"]["range"], 8);
  EXPECT_EQ(Study(resolved).resolved().dump(), resolved.dump());
}

TEST(Study, IsTheSameHoweverItWasTyped) {
  const auto resolved = [](std::string_view text) {
    return Study(parse_json(text)).resolved().dump();
  };
  const std::string clean = resolved(
      R"({"mission": "search", "missions": 1000, "scenario": {"vehicle": {"max_speed": 4}}})");
  EXPECT_EQ(resolved("\xEF\xBB\xBF{\r\n\t\"scenario\": {\"vehicle.max_speed\": 4.0}, // slow\r\n"
                     "/* few */ \"missions\": 1e3, \"mission\": \"search\"}\r\n"),
            clean);
}

TEST(Study, SetChangesTheScenario) {
  Study study = study_of("search", "{}", 1);
  for (const char* assignment : {"world.prior=.5", "vehicle.start=[3, 4]", R"(world={"width": 7})",
                                 "vehicle.max_speed=null"}) {
    study.set_in_scenario(assignment);
  }
  EXPECT_EQ(study.scenario()["world.prior"], 0.5);
  EXPECT_EQ(study.scenario()["vehicle.start"], Json::array({3, 4}));
  EXPECT_EQ(study.scenario()["world.width"], 7);
  EXPECT_THAT(complaint_of([&] { study.set_in_scenario("gamma"); }), HasSubstr("write key=value"));
  EXPECT_THAT(complaint_of([&] { study.set_in_scenario("gamma=1"); }),
              HasSubstr("did you mean decision.gamma?"));
  EXPECT_THAT(complaint_of([&] { study.set_in_scenario("seed=1"); }), HasSubstr("use --seed"));
  EXPECT_THAT(complaint_of([&] { study.set_in_scenario("world.prior=nan"); }),
              HasSubstr("give a number"));
  EXPECT_THAT(complaint_of([&] { study.set_in_scenario("world.prior=0,5"); }),
              HasSubstr("give a number"));
}

TEST(Study, RefusesABadDocumentWithItsCause) {
  for (const Refusal& refusal : std::vector<Refusal>{
           {"", "line 1"},
           {"{\n\"mission\": \"search\",\n}", "line 3"},
           {"[]", "give an object"},
           {"{}", "mission is missing"},
           {R"({"mission": "serch"})", R"(give one of "search", "cell")"},
           {R"({"mission": "search", "mision": 1})", "did you mean mission?"},
           {R"({"mission": "search", "seed": 1, "seed": 2})", "seed is given twice"},
           {R"({"mission": "search", "seed": -1})", "seed is -1; give a whole number"},
           {R"({"mission": "search", "missions": 0})", "missions is 0"},
           {R"({"mission": "search", "missions": 1e999})", "number overflow"},
           {R"({"mission": "search", "format": 2})", "format is 2"},
           {R"({"mission": "search", "world": {}})", R"(move it inside "scenario")"},
           {R"({"mission": "search", "scenario": 3})", "scenario is 3"},
           {std::string(100'000, '['), "nested"},
       }) {
    EXPECT_THAT(complaint_of([&] { return Study(parse_json(refusal.input)); }),
                HasSubstr(refusal.complaint));
  }
}

TEST(Study, RefusesABadScenarioWithItsKeyAndRemedy) {
  for (const Refusal& refusal : std::vector<Refusal>{
           {R"({"search_sensor": {"range": -5}})",
            "search_sensor.range is -5; give a number above 0"},
           {R"({"search_sensor": {"rnage": 5}})", "did you mean search_sensor.range?"},
           {R"({"Vehical": {"max_speed": 5}})", "did you mean vehicle?"},
           {R"({"world": 5})", "it is a section"},
           {R"({"world": {"width": 4097}})",
            "world.width is 4097; give a whole number from 1 to 4096"},
           {R"({"world": {"width": 2.5}})", "give a whole number"},
           {R"({"world": {"prior": "0.2"}})", R"(world.prior is "0.2"; give a number)"},
           {R"({"world": {"prior": true}})", "give a number"},
           {R"({"world": {"prior": 0.1}, "world.prior": 0.3})", "world.prior is given twice"},
           {R"({"world": {"prior": 1e-9}})", "lower decision.done_entropy"},
           {R"({"search_sensor.peak_accuracy": 0.5})", "above 0.5"},
           {R"({"decision.done_entropy": 0.4})", "give at most decision.found_entropy"},
           {R"({"decision.classify_entropy": 0})", "from 1e-12"},
           {R"({"vehicle.start": [20, 0]})", "from [0, 0] to [19, 19]"},
           {R"({"vehicle.start": [1]})", "give [x, y]"},
           {R"({"vehicle.travel_gain": 0})", "above 0 and at most 1"},
       }) {
    EXPECT_THAT(complaint_of([&] { return study_of("search", refusal.input, 1).plan_for(0); }),
                HasSubstr(refusal.complaint));
  }
}

TEST(Study, EveryBundledOneIsValidAndStatesItsQuestion) {
  ASSERT_FALSE(bundled_studies().empty());
  for (const BundledStudy& bundled : bundled_studies()) {
    const Study study = Study::load(std::string(bundled.name));
    EXPECT_EQ(study.name(), bundled.name);
    EXPECT_THAT(study.resolved()["question"].get<std::string>(), ::testing::EndsWith("?"));
    EXPECT_EQ(study.plan_for(0).metrics(), study.kind().metrics.size());
  }
}

}  // namespace
}  // namespace sortie::testing
