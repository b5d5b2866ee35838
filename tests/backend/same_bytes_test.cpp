#include <gtest/gtest.h>

#include <algorithm>

#include "host/backend/backend.hpp"
#include "host/backend/cpu.hpp"
#include "tests/support/workloads.hpp"

namespace sortie::testing {
namespace {

using SameBytes = ::testing::TestWithParam<Workload>;

TEST_P(SameBytes, OnAnyNumberOfThreads) {
  const Study study = GetParam().study();
  const Flown alone = fly(study, "", 1);
  for (const unsigned threads : {2, 12, 33}) expect_same(fly(study, "", threads), alone);
}

TEST_P(SameBytes, OnEachInstructionSet) {
  const Study study = GetParam().study();
  const Flown plain = fly(study, "portable");
  for (const InstructionSet& isa : instruction_sets()) {
    if (isa.is_available) expect_same(fly(study, isa.name), plain);
  }
}

TEST_P(SameBytes, OnAGpu) {
  if (const FoundGpus found = find_gpus(); found.gpus.empty()) GTEST_SKIP() << found.why_none;
  const Study study = GetParam().study();
  expect_same(fly(study, choose_backend({.backend = "cuda"}, study, study.plan_for(0)).workers),
              fly(study));
}

TEST(SmallCases, GiveTheSameBytesOnAGpusStreams) {
  if (const FoundGpus found = find_gpus(); found.gpus.empty()) GTEST_SKIP() << found.why_none;
  const Study study = study_from(R"({"mission": "search", "missions": 5, "compare": false,
      "sweep": {"world.width": [5, 20, 70], "search_sensor.range": [3, 8]}})");
  expect_same(fly(study, choose_backend({.backend = "cuda"}, study, study.plan_for(5)).workers),
              fly(study));
}

TEST(PairedCases, GiveTheSameBytesOnAGpu) {
  if (const FoundGpus found = find_gpus(); found.gpus.empty()) GTEST_SKIP() << found.why_none;
  const Study study = study_from(kMixedCases);
  for (const char* backend : {"cuda", "auto"})
    expect_same(fly(study, choose_backend({.backend = backend}, study, study.plan_for(0)).workers),
                fly(study));
}

INSTANTIATE_TEST_SUITE_P(All, SameBytes, ::testing::ValuesIn(kWorkloads), kNameOfParameter);

TEST(Missions, DoNotDependOnWhatTheirWorkspaceHeld) {
  for (const Workload& workload : kWorkloads) {
    const Plan plan = workload.study().plan_for(0);
    const auto outcomes = [&](std::int32_t filling) {
      std::vector<std::int32_t> workspace(plan.needs().workspace_bytes / sizeof filling, filling);
      std::vector<double> metrics(plan.metrics());
      std::vector<CurveSample> curves(plan.curve_words(1));
      Stopwatch stopwatch;
      plan.kernel.launch(instruction_set("").isa,
                         {.key = PhiloxKey(1),
                          .missions = 1,
                          .tables = plan.tables.bytes().data(),
                          .shared_tables = plan.shared.bytes().data(),
                          .metrics = metrics.data(),
                          .curves = curves.data(),
                          .stopwatch = &stopwatch},
                         reinterpret_cast<std::byte*>(workspace.data()), nullptr);
      return Json{metrics, curves}.dump();
    };
    for (const std::int32_t filling : {kLowestDraw, -1, 0x7FFFFFFF})
      EXPECT_EQ(outcomes(filling), outcomes(0)) << workload.name;
  }
}

TEST(Missions, DoNotDependOnTheirCompany) {
  for (const char* mission : {"search", "cell"}) {
    for (const std::uint64_t first : {std::uint64_t{0}, (std::uint64_t{1} << 32) - 100}) {
      const auto rows_from = [&](std::uint64_t from, std::uint64_t missions) {
        const Plan plan = study_of(mission, "{}", 1).plan_for(0);
        return cpu_workers(1).front()->rows_of(plan, 1, {.first = from, .count = missions});
      };
      const std::vector<double> many = rows_from(first, 300);
      const std::vector<double> few = rows_from(first + 107, 40);
      EXPECT_TRUE(std::equal(few.begin(), few.end(), many.begin() + std::ssize(many) / 300 * 107,
                             [](double a, double b) {
                               return same_bits<std::uint64_t>(a) == same_bits<std::uint64_t>(b);
                             }))
          << mission;
    }
  }
}

}  // namespace
}  // namespace sortie::testing
