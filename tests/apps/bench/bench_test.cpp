// These test what the benchmark reports, and never how fast anything is.

#include "host/apps/bench/bench.hpp"

#include <gmock/gmock.h>

#include "host/apps/bench/measure.hpp"
#include "host/apps/bench/workloads.hpp"
#include "host/backend/cpu.hpp"
#include "kernels/missions/draws/kernel.hpp"
#include "tests/support/flying.hpp"
#include "tests/support/program.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

TEST(Bench, HasASmallAndALargeWorkloadOfEveryKind) {
  const std::vector<bench::Workload> suite = bench::workloads();
  for (const MissionKind* kind : mission_kinds()) {
    for (const char* size : {"small", "large"}) {
      EXPECT_TRUE(std::ranges::any_of(suite, [&](const bench::Workload& each) {
        return &each.study.kind() == kind && each.name.ends_with(size);
      })) << kind->name;
    }
  }
}

TEST(Bench, ItsCeilingMakesEveryDraw) {
  const bench::Measurement draws = bench::measure(cpu_workers(1), {.kernel = DrawKernel()}, 0.01);
  const Estimate negative = Estimator().of_metric(draws.tally.metrics[0], Scale::kAmount).value();
  EXPECT_NEAR(negative.mean, DrawKernel::kDrawsPerMission / 2.0,
              4 * std::sqrt(DrawKernel::kDrawsPerMission / 4.0));
}

TEST(Bench, ReportsConsistentFiguresAndKeepsEarlierOnes) {
  const ScratchFolder folder;
  const std::string command = "bench --seconds 0.3 --threads 2 --backend cpu --out out --isa " +
                              std::string(instruction_set("").name);
  EXPECT_THAT(output_of(folder, command), HasSubstr("minefield, large"));
  const std::string written = folder.read("out/bench.json");
  const Json backend = Json::parse(written)["backends"][0];
  EXPECT_EQ(backend["results"].size(), bench::workloads().size());
  EXPECT_EQ(backend["scaling"].size(), 2);
  const Json& paper = backend["results"][0];
  const double updates = paper["cell_updates_per_second"]["median"];
  EXPECT_NEAR(updates / paper["missions_per_second"]["median"].get<double>(), 20'608, 4 * 1100);
  EXPECT_NEAR(paper["share_of_draw_ceiling"].get<double>() *
                  backend["draws_per_second"]["median"].get<double>() / updates,
              1, 0.01);
  EXPECT_TRUE(paper["likelihood_evaluations_per_second"].is_null());
  EXPECT_GT(backend["results"][6]["likelihood_evaluations_per_second"]["median"],
            backend["results"][6]["missions_per_second"]["median"]);

  EXPECT_THAT(run_program(folder, command).err, HasSubstr("--overwrite"));
  EXPECT_EQ(folder.read("out/bench.json"), written);
  output_of(folder, "run paper-cell --missions 10 --out study");
  EXPECT_THAT(run_program(folder, "bench --out study --overwrite").err,
              HasSubstr("holds other results"));
  EXPECT_THAT(run_program(folder, "report out study").err, HasSubstr("only one of"));
}

}  // namespace
}  // namespace sortie::testing
