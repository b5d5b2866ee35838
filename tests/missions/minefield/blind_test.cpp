// How often a blind fit is right, and how seldom it sees rows that are not there.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

#include "host/backend/cpu.hpp"
#include "host/layout/search/blind_fit.hpp"
#include "tests/layout/fields.hpp"
#include "tests/support/flying.hpp"

namespace sortie::testing {
namespace {

Flown fly_blind(const std::string& keys, std::uint64_t fields) {
  return fly(study_of("minefield", fmt::format(R"({{"fit.blind": true, "map.cell": 4{}}})", keys),
                      fields));
}

TEST(BlindFit, RecoversThePapersFields) {
  const Flown flown = fly_blind("", 400);
  EXPECT_GE(flown.mean("recovered"), 0.99);
  EXPECT_GE(flown.mean("said_pattern"), 0.99);
  EXPECT_NEAR(flown.mean("coverage"), 0.95, 0.02);
}

TEST(BlindFit, CoversFieldsBeyondThePapersModel) {
  for (const char* keys :
       {R"(, "pattern.shear": {"uniform": [-1.5, 1.5]})", R"(, "noise.gap": 0.6)",
        R"(, "noise.start": 1.2)", R"(, "pattern.alternating": true)"})
    EXPECT_GE(fly_blind(keys, 100).mean("coverage_all"), 0.9) << keys;
}

TEST(BlindFit, SeesNoPatternInRandomPoints) {
  std::mt19937 random(1);
  int sets = 0;
  int patterns = 0;
  for (const double cover : {0.0, 0.25, 0.4}) {
    for (const auto& [count, times] : {std::pair{8, 30}, {15, 30}, {25, 20}, {60, 8}, {200, 2}}) {
      for (int time = 0; time < times; ++time, ++sets) {
        const layout::BlindFit fit(hard_core(count, cover, random), {}, {},
                                   instruction_set("").isa);
        patterns += static_cast<int>(fit.finding().verdict == minefield::Verdict::kPattern);
      }
    }
  }
  EXPECT_LE(patterns, 0.005 * sets);
}

}  // namespace
}  // namespace sortie::testing
