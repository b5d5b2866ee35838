#include "host/study/effects.hpp"

#include <gmock/gmock.h>

#include "host/study/bundled.hpp"
#include "tests/support/workloads.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

std::string complaint_about(const std::string& design, const std::string& assignment = "") {
  return complaint_of([&] {
    Study study = study_from(R"({"mission": "search", )" + design + "}");
    if (!assignment.empty()) study.set_in_scenario(assignment);
    check_effects(study);
  });
}

TEST(Effects, AreDemandedOfSweptVariedAndSetKeys) {
  EXPECT_THAT(complaint_about(R"("sweep": {"decision.miss_rate": [0.1, 0.2]})"),
              HasSubstr(R"(It counts only where decision.rule is "sprt")"));
  EXPECT_THAT(complaint_about(
                  R"("variants": {"a": {"policy.spacing": 3}, "b": {"policy.name": "spiral"}})"),
              HasSubstr("policy.spacing is swept or varied"));
  EXPECT_THAT(
      complaint_about(R"("scenario": {"decision.classify": false})", "classify_sensor.range=3"),
      HasSubstr("--set: classify_sensor.range"));
}

TEST(Effects, AreDemandedOfACapThatAnotherComesBefore) {
  const std::string timed = R"("scenario": {"vehicle.max_seconds": 50})";
  EXPECT_THAT(complaint_about(timed, "vehicle.max_steps=100"),
              HasSubstr("no later than vehicle.max_seconds"));
  EXPECT_EQ(complaint_about(timed, "vehicle.max_steps=50"), "no complaint");
}

TEST(Effects, AreDemandedOfFilesAndRows) {
  EXPECT_THAT(complaint_about(R"("scenario": {"policy.waypoints": [[0, 0], [5, 5]]})"),
              HasSubstr("never read"));
  EXPECT_THAT(
      complaint_about(
          R"("scenario": {"world.prior.file": "map.asc"}, "sweep": {"world.prior": [0.1, 0.2]})"),
      HasSubstr("another key replaces it in every case"));
}

TEST(Effects, InOneCaseAreEnough) {
  for (
      const char* design :
      {R"("sweep": {"policy.name": ["entropy", "spiral"], "policy.spacing": [2, 3]})",
       R"("scenario": {"decision.miss_rate": 0.1})",
       R"("scenario": {"policy.waypoints": [[0, 0]]}, "sweep": {"policy.name": ["entropy", "waypoints"]})"})
    EXPECT_EQ(complaint_about(design), "no complaint");
  EXPECT_EQ(complaint_about(R"("seed": 1)", "policy.spacing=null"), "no complaint");
  for (const BundledStudy& bundled : bundled_studies())
    EXPECT_NO_THROW(check_effects(study_from(bundled.text)));
}

TEST(Effects, AreNeverDeniedToAKeyThatHasOne) {
  int denied = 0;
  for (const Workload& workload : kWorkloads) {
    Study study = study_of(workload.mission, workload.scenario, 1);
    const Settings scenario = study.case_at(0).scenario;
    const Flown before = fly(study);
    for (const Key& key : study.kind().keys) {
      if (key.has_effect_on(scenario) || !scenario[key.name].is_number()) continue;
      const Json other = scenario[key.name].is_number_float()
                             ? Json(0.8 * scenario.number(key.name))
                             : Json(scenario.whole(key.name) + 1);
      study.set_in_scenario(key.name + "=" + other.dump());
      ++denied;
    }
    const Flown after = fly(study);
    EXPECT_EQ(Json(after.rows).dump(), Json(before.rows).dump()) << workload.name;
    EXPECT_EQ(after.curves, before.curves) << workload.name;
  }
  EXPECT_GT(denied, 50);
}

}  // namespace
}  // namespace sortie::testing
