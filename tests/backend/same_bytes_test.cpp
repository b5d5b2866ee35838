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
    if (isa.launch != nullptr) expect_same(fly(study, isa.name), plain);
  }
}

TEST_P(SameBytes, OnAGpu) {
  if (const FoundGpus found = find_gpus(); found.gpus.empty()) GTEST_SKIP() << found.why_none;
  const Study study = GetParam().study();
  const Plan plan = plan_of(study);
  expect_same(fly(study, plan, choose_backend({.backend = "cuda"}, study, plan).workers),
              fly(study));
}

INSTANTIATE_TEST_SUITE_P(All, SameBytes, ::testing::ValuesIn(kWorkloads), kNameOfParameter);

TEST(Missions, DoNotDependOnTheirCompany) {
  for (const char* mission : {"search", "cell"}) {
    for (const std::uint64_t first : {std::uint64_t{0}, (std::uint64_t{1} << 32) - 100}) {
      const auto rows_from = [&](std::uint64_t from, std::uint64_t missions) {
        const Study study = study_of(mission, "{}", missions);
        const Plan plan = plan_of(study);
        return fly(study, plan, cpu_workers(plan, instruction_set(""), 2), from).rows;
      };
      const std::vector<double> many = rows_from(first, 300);
      const std::vector<double> few = rows_from(first + 107, 40);
      EXPECT_TRUE(std::equal(few.begin(), few.end(), many.begin() + std::ssize(many) / 300 * 107))
          << mission;
    }
  }
}

}  // namespace
}  // namespace sortie::testing
