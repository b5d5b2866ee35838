#include <fmt/format.h>
#include <gtest/gtest.h>

#include "host/missions/cell/rule.hpp"
#include "tests/support/flying.hpp"

namespace sortie::testing {
namespace {

TEST(Cell, ThePapersExampleTakesOneLook) {
  const Flown flown = fly(study_of("cell", "{}", 200'000));
  EXPECT_EQ(flown.figures("looks")["min"], 1);
  EXPECT_EQ(flown.figures("looks")["max"], 1);
  EXPECT_NEAR(flown.mean("error"), 0.2, 4 * flown.se("error"));
  EXPECT_NEAR(flown.mean("risk"), 0.25, 4 * flown.se("risk"));
}

TEST(Cell, TheOptimalRuleReachesItsEnvelopeAndThePapersRuleBeatsItsOwn) {
  for (const char* keys :
       {R"("accuracy": 0.8, "cost": 0.05)", R"("accuracy": 0.6, "cost": 0.002, "prior": 0.3)",
        R"("accuracy": 0.95, "cost": 0.001, "prior": 0.9)"}) {
    const auto envelope = [](const Study& study) {
      const double prior = study.scenario().number("prior");
      return cell::risk_envelope(study.scenario())->best_line(prior).at(prior);
    };
    const Study optimal =
        study_of("cell", fmt::format(R"({{{}, "rule": "optimal"}})", keys), 300'000);
    const Flown best = fly(optimal);
    EXPECT_NEAR(best.mean("risk"), envelope(optimal), 4 * best.se("risk"));

    const Study replanning = study_of("cell", fmt::format("{{{}}}", keys), 300'000);
    const Flown paper = fly(replanning);
    EXPECT_LT(paper.mean("risk"), envelope(replanning) + 4 * paper.se("risk"));
    EXPECT_GT(paper.mean("risk"), envelope(optimal) - 4 * paper.se("risk"));
  }
}

TEST(Cell, TheOptimalRuleNeverHasAHigherRisk) {
  const Flown flown = fly_without_records(study_from(
      R"({"mission": "cell", "missions": 100000, "variants": {"risk": {}, "optimal": {"rule": "optimal"}},
      "sweep": {"accuracy": [0.6, 0.75, 0.95], "cost": [0.001, 0.02, 0.2], "prior": [0.2, 0.5]}})"));
  for (std::size_t index = 18; index < 36; ++index) {
    const Json& risk = flown.comparison("risk", index);
    EXPECT_LE(risk["difference"], 4 * risk["se"].get<double>()) << index;
  }
}

TEST(Cell, WaldsTestKeepsWithinHisBounds) {
  for (const auto& [miss, false_alarm] : {std::pair{0.01, 0.1}, {0.2, 0.02}}) {
    for (const char* keys : {R"("accuracy": 0.55)", R"("accuracy": 0.8, "prior": 0.05)"}) {
      const Flown flown = fly_without_records(
          study_of("cell",
                   fmt::format(R"({{{}, "rule": "sprt", "miss_rate": {}, "false_alarm_rate": {}}})",
                               keys, miss, false_alarm),
                   200'000));
      EXPECT_LT(flown.mean("miss"), miss / (1 - false_alarm) + 4 * flown.se("miss"));
      EXPECT_LT(flown.mean("false_alarm"), false_alarm / (1 - miss) + 4 * flown.se("false_alarm"));
      EXPECT_GT(flown.mean("miss"), miss / 5);  // It overshoots by less than one look.
    }
  }
}

TEST(Cell, AnswersAtOnceWhereNoLookPays) {
  for (const auto& [scenario, error] : {std::pair{R"({"prior": 0})", 0.0},
                                        {R"({"prior": 1})", 0.0},
                                        {R"({"prior": 0.9})", 0.1},
                                        {R"({"cost": 1})", 0.5}}) {
    const Flown flown = fly(study_of("cell", scenario, 20'000));
    EXPECT_EQ(flown.mean("looks"), 0) << scenario;
    EXPECT_NEAR(flown.mean("error"), error, 4 * flown.se("error")) << scenario;
  }
}

TEST(Cell, CountsMissionsThatHitTheCap) {
  // The optimal rule stops at a lead of two, so two looks end it only if they agree.
  const Flown flown = fly(study_of("cell", R"({"rule": "optimal", "max_looks": 2})", 100'000));
  EXPECT_NEAR(flown.mean("completed"), 0.8 * 0.8 + 0.2 * 0.2, 4 * flown.se("completed"));
  EXPECT_NEAR(flown.summary["cases"][0]["censored"].get<double>(),
              1e5 * (1 - flown.mean("completed")), 1e-6);
  EXPECT_FALSE(flown.figures("looks")["quantiles"]["0.5"].contains("censored"));
  EXPECT_EQ(flown.figures("looks")["quantiles"]["0.95"],
            Json::parse(R"({"value": 2, "ci95": [2, null], "censored": true})"));
}

}  // namespace
}  // namespace sortie::testing
