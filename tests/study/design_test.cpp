#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numeric>

#include "host/campaign/executor_pool.hpp"
#include "tests/support/flying.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

TEST(Design, CrossesVariantsWithTheSweepInTheOrderWritten) {
  const Study study = study_from(R"({"mission": "search",
      "variants": {"sharp": {"search_sensor": {"range": 4}}, "wide": {}},
      "sweep": {"world.width": [5, 6], "decision": {"gamma": [0.01, 0.05, 0.2]}},
      "compare": {"baseline": "wide"}})");
  ASSERT_EQ(study.design().cases(), 12);
  const Case fifth = study.case_at(5);
  EXPECT_EQ(fifth.name, "sharp, world.width=6, decision.gamma=0.2");
  EXPECT_EQ(fifth.parameters.dump(), R"({"world.width":6,"decision.gamma":0.2})");
  EXPECT_EQ(fifth.scenario["search_sensor.range"], 4);
  EXPECT_EQ(study.case_at(7).scenario["search_sensor.range"], 8);
  EXPECT_EQ(study.design().baseline_of(5), 11);
  EXPECT_EQ(study.design().baseline_of(11), 11);
  EXPECT_EQ(Study(study.resolved()).resolved().dump(), study.resolved().dump());
}

TEST(Design, HoldsAnyTableOfCases) {
  const auto level = [](double cost) { return Level{fmt::format("c{}", cost), {{"cost", cost}}}; };
  Design design({{.key = "cost", .levels = {level(0.1), level(0.2)}},
                 {.key = "", .levels = {{"plain", Json::object()}, {"sure", {{"accuracy", 0.9}}}}}},
                Json::object());
  for (const auto& levels : {std::array{1U, 0U}, {0U, 1U}, {1U, 1U}}) design.add_case(levels, 2);

  const Case second = design.case_at(1, Settings(mission_kind("cell").keys));
  EXPECT_EQ(second.name, "c0.1, sure");
  EXPECT_EQ(second.parameters.dump(), R"({"cost":0.1})");
  EXPECT_EQ(second.scenario["accuracy"], 0.9);
  EXPECT_EQ(design.baseline_of(0), 2);
  EXPECT_TRUE(design.always_sets("cost"));
  EXPECT_FALSE(design.always_sets("accuracy") || design.sets("accuracy", 0));
  EXPECT_EQ(design.variant_spans().back().first, 1);
  EXPECT_EQ(design.variant_spans().back().last, 2);
}

TEST(Keys, AdmitJustTheNumbersOfTheirRanges) {
  int ranges = 0;
  for (const MissionKind* kind : mission_kinds()) {
    for (const Key& key : kind->keys) {
      if (!key.domain.range) continue;
      const auto [least, most, excludes_least, is_whole] = *key.domain.range;
      const auto admits = [&](double value) { return key.domain.admit(value).has_value(); };
      EXPECT_EQ(admits(least), !excludes_least) << key.name;
      EXPECT_FALSE(admits(least - 1) || admits(2 * std::abs(most) + 1)) << key.name;
      EXPECT_FALSE(is_whole && admits(least + 0.5)) << key.name;
      ++ranges;
    }
  }
  EXPECT_GT(ranges, 80);
}

TEST(Design, AllowsAHundredThousandCasesAndNoMore) {
  const auto sweeping = [](std::size_t widths) {
    std::vector<int> values(1000);
    std::ranges::iota(values, 1);
    const std::vector few(values.begin(), values.begin() + static_cast<int>(widths));
    return Study(
        {{"mission", "search"}, {"sweep", {{"world.height", values}, {"world.width", few}}}});
  };
  EXPECT_EQ(sweeping(100).design().cases(), 100'000);
  EXPECT_THAT(complaint_of([&] { sweeping(101); }),
              HasSubstr("101000 cases, and the limit is 100000"));
}

TEST(Design, IsRefusedWithItsCause) {
  for (const auto& [keys, complaint] : std::vector<std::pair<std::string, std::string>>{
           {R"("sweep": {"decision.gama": [1]})",
            "sweep: decision.gama is not a known key; did you mean decision.gamma?"},
           {R"("sweep": {"decision.gamma": []})", "give a list of values"},
           {R"("sweep": {"decision.gamma": [1, -1]})", "decision.gamma is -1"},
           {R"("sweep": {"world": [{"width": 3}]})", "world is a section"},
           {R"("variants": {"a": 3})", "variants.a: it is 3"},
           {R"("variants": {"a": {"world.width": 3}}, "sweep": {"world.width": [4]})",
            "also set by the variant a"},
           {R"("variants": {"a": {}}, "compare": {"baseline": "b"})", R"(give one of "a")"},
           {R"("stop": {"metric": "stepz", "relative_half_width": 1})",
            R"(stop: metric is "stepz")"},
           {R"("stop": {"metric": "steps"})",
            "give either relative_half_width or absolute_half_width"},
           {R"("require": [{"metric": "steps", "at_most": 1, "at_least": 0}])",
            "require[0]: give either"},
           {R"("require": [{"metric": "steps", "at_most": 1, "confidence": 95}])",
            "confidence is 95"},
           {R"("sweep": {"vehicle.start": [[0, 0], [25, 0]]})",
            "case 1 (vehicle.start=[25,0]): vehicle.start is"},
       }) {
    const std::string text = fmt::format(R"({{"mission": "search", {}}})", keys);
    EXPECT_THAT(complaint_of([&] { local_pool(study_from(text), {.backend = "cpu"}); }),
                HasSubstr(complaint));
  }
}

TEST(Design, ASetPicksASliceOfASweepAndIsRefusedWhereNoCaseWouldSeeIt) {
  Study swept =
      study_from(R"({"mission": "cell", "sweep": {"cost": [0.1, 0.2], "prior": [0.3, 0.6]}})");
  swept.set_in_scenario("cost=0.2");
  EXPECT_EQ(swept.design().cases(), 2);

  Study varied =
      study_from(R"({"mission": "cell", "variants": {"a": {"cost": 0.1}, "b": {"cost": 0.2}}})");
  EXPECT_THAT(complaint_of([&] { varied.set_in_scenario("cost=0.3"); }),
              HasSubstr("change it there"));
}

}  // namespace
}  // namespace sortie::testing
