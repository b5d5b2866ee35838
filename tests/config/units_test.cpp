#include "host/config/units.hpp"

#include <gmock/gmock.h>

#include "host/study/study.hpp"
#include "tests/support/flying.hpp"

namespace sortie::testing {
namespace {

TEST(Units, AreConvertedByTheirDefinitions) {
  for (const auto& [text, unit, number] :
       std::vector<std::tuple<std::string, std::string, double>>{{"1 NM", "m", 1852},
                                                                 {"0.07km", "m", 70},
                                                                 {"100 feet", "m", 30.48},
                                                                 {" 8 h ", "s", 28'800},
                                                                 {"90 mins", "s", 5400},
                                                                 {"1.8 kn", "m/s", 0.926},
                                                                 {"36 km/h", "m/s", 10},
                                                                 {"-30°", "degrees", -30}})
    EXPECT_EQ(in_unit(text, unit, "key"), number) << text;
  for (const char* text : {"3 kn", "3", "1,500 m", "3 parsecs"})
    EXPECT_THAT(complaint_of([&] { in_unit(text, "m", "key"); }),
                ::testing::HasSubstr("a length such as"));
}

TEST(Units, GiveTheSameStudyAsNumbers) {
  const auto resolved = [](const char* text) { return Study(Json::parse(text)).resolved(); };
  EXPECT_EQ(
      resolved(
          R"({"mission": "search", "scenario": {"vehicle": {"max_seconds": "8 h", "start": ["2 m", "300 cm"]}},
                         "sweep": {"vehicle.max_speed": ["1.8 kn", 2]}, "require": [{"metric": "distance", "at_most": "1 NM"}]})"),
      resolved(
          R"({"mission": "search", "scenario": {"vehicle": {"max_seconds": 28800, "start": [2, 3]}},
                         "sweep": {"vehicle.max_speed": [0.926, 2]}, "require": [{"metric": "distance", "at_most": 1852}]})"));
  EXPECT_EQ(
      resolved(
          R"({"mission": "minefield", "scenario": {"pattern.spacing": {"uniform": ["10 ft", "4 m"]}}})"),
      resolved(
          R"({"mission": "minefield", "scenario": {"pattern.spacing": {"uniform": [3.048, 4]}}})"));
}

}  // namespace
}  // namespace sortie::testing
