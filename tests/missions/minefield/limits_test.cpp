#include <gmock/gmock.h>

#include "tests/support/flying.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

TEST(FitLimits, AdmitTheTruePatternByDefault) {
  for (const char* scenario :
       {R"({"pattern": {"spacing": 30, "row_spacing": 13}})", R"({"pattern.spacing": 1.5})",
        R"({"pattern.turn_deg": -12})", R"({"pattern.columns": 4})"})
    EXPECT_GE(fly(study_of("minefield", scenario, 20)).mean("recovered"), 0.8) << scenario;
}

TEST(FitLimits, StayAsStated) {
  EXPECT_EQ(fly(study_of("minefield", R"({"pattern.spacing": 30, "fit.max_spacing": 12})", 5))
                .mean("recovered"),
            0);
}

TEST(FitLimits, AreRecordedWhereAllCasesShareThem) {
  const auto recorded = [](const std::string& spacings) {
    const Study study =
        study_from(R"({"mission": "minefield", "sweep": {"pattern.spacing": )" + spacings + "}}");
    EXPECT_EQ(Study(study.resolved()).resolved(), study.resolved());
    return study.resolved()["scenario"]["fit"]["max_spacing"];
  };
  EXPECT_EQ(recorded("[4, 10]"), 12);
  EXPECT_EQ(recorded("[20]"), 30);
  EXPECT_EQ(recorded("[4, 20]"), nullptr);
}

TEST(FieldSize, IsRefusedPastWhatAFitCanDo) {
  const auto complaint = [](const char* scenario) {
    return complaint_of([&] { std::ignore = study_of("minefield", scenario, 1).plan_for(0); });
  };
  EXPECT_THAT(complaint(R"({"pattern": {"rows": 71, "columns": 71}})"),
              HasSubstr("the limit is 5000"));
  EXPECT_THAT(complaint(R"({"pattern": {"rows": 2, "columns": 251}})"),
              HasSubstr("give at most 250"));
  EXPECT_EQ(complaint(R"({"pattern": {"rows": 20, "columns": 250}})"), "no complaint");
}

}  // namespace
}  // namespace sortie::testing
