#include <gmock/gmock.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "host/backend/backend.hpp"
#include "host/backend/gpu_worker.hpp"
#include "host/backend/launch_plan.hpp"
#include "kernels/missions/draws/kernel.hpp"
#include "tests/emulator/emulated_block.hpp"
#include "tests/emulator/emulated_gpu.hpp"
#include "tests/support/workloads.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

Flown fly_emulated(const Study& study, const std::shared_ptr<EmulatedGpu>& gpu) {
  Workers workers;
  workers.push_back(gpu_worker(gpu, gpu->limits()));
  return fly(study, std::move(workers));
}

using EmulatedWorkload = ::testing::TestWithParam<Workload>;

TEST_P(EmulatedWorkload, GivesTheSameBytesAsTheCpu) {
  const Study study = GetParam().study();
  expect_same(fly_emulated(study, std::make_shared<EmulatedGpu>()), fly(study));
}

INSTANTIATE_TEST_SUITE_P(All, EmulatedWorkload, ::testing::ValuesIn(kWorkloads), kNameOfParameter);

TEST(Emulator, WorkloadsTakeEveryLaunchShape) {
  std::set<std::pair<const KernelType*, cuda::Memory>> shapes;
  for (const Workload& workload : kWorkloads) {
    if (std::string_view(workload.mission) != "search") continue;
    const Plan plan = workload.study().plan_for(0);
    shapes.emplace(&plan.kernel.type(), plan_launch(Job::of(plan, 1, {.count = workload.missions}),
                                                    EmulatedGpu().limits())
                                            .groups[0]
                                            .shape.memory);
  }
  EXPECT_EQ(shapes.size(), 4);  // Both widths of belief, in both memories.
}

TEST(Emulator, ALongMissionCarriesOnOverManyLaunches) {
  const Study study = study_of("search", R"({"search_sensor.range": 2, "world.width": 200})", 1);
  const auto gpu = std::make_shared<EmulatedGpu>();
  expect_same(fly_emulated(study, gpu), fly(study));
  EXPECT_GT(gpu->launches(), 2);
}

TEST(Emulator, MakesTheBenchmarksDrawsAsTheCpuDoes) {
  const Plan plan{.kernel = DrawKernel()};
  const auto gpu = std::make_shared<EmulatedGpu>();
  EXPECT_TRUE(gpu_worker(gpu, gpu->limits())->tally_of(plan, 1, {.count = 3}) ==
              cpu_workers(1).front()->tally_of(plan, 1, {.count = 3}));
}

TEST(Emulator, PairsCasesOfDifferentShapes) {
  const Study study = study_from(kMixedCases);
  expect_same(fly_emulated(study, std::make_shared<EmulatedGpu>()), fly(study));
}

TEST(Emulator, TellsThePartsAndCasesOfALaunchApart) {
  const Study study = study_from(
      R"({"mission": "cell", "sweep": {"accuracy": [0.6, 0.7, 0.8]}, "scenario": {"cost": 0.002}})");
  const std::array plans{study.plan_for(0), study.plan_for(1), study.plan_for(2)};
  Job job{.seed = 5,
          .cases = {},
          .parts = {{{3, 1}, {19, 2}, {64, 300}},
                    {{1000, 129}},
                    {{5'000'000'000, 700}, {6'000'000'000, 1}}},
          .is_paired = true,
          .kept_rows = 400};
  for (const Plan& plan : plans) job.cases.push_back({.plan = &plan});
  const JobResult expected = cpu_workers(1).front()->fly(job);

  // In one batch, and in several that end in the middle of ranges.
  for (const std::size_t free_memory : {40 << 20, 1 << 20}) {
    const auto gpu = std::make_shared<EmulatedGpu>();
    GpuLimits limits = gpu->limits();
    limits.free_memory = free_memory;
    EXPECT_EQ(plan_launch(job, limits).batch.rows == count_of(job.parts), free_memory > 1 << 20);
    const JobResult actual = gpu_worker(gpu, limits)->fly(job);
    for (const auto& [given, wanted] : std::views::zip(actual.cases, expected.cases)) {
      EXPECT_TRUE(given.parts == wanted.parts);
      EXPECT_TRUE(std::ranges::equal(std::as_bytes(std::span(given.rows)),
                                     std::as_bytes(std::span(wanted.rows))));
    }
  }
}

TEST(Emulator, ShowsAMissingBarrier) {
  const auto neighbours_seen = [](bool with_barrier) {
    std::array<int, cuda::kWarpSize> written{};
    int seen = 0;
    std::mt19937 order(1);
    run_block(0, cuda::kWarpSize, order, [&] {
      written.at(EmulatedSimt::thread()) = 1;
      if (with_barrier) EmulatedSimt::sync_warp();
      seen += written.at(EmulatedSimt::thread() ^ 1);
    });
    return seen;
  };
  EXPECT_EQ(neighbours_seen(true), cuda::kWarpSize);
  EXPECT_LT(neighbours_seen(false), cuda::kWarpSize);
}

TEST(GpuTeam, SortsAnyCount) {
  std::mt19937 random(1);
  for (int count = 0; count < 80; ++count) {
    std::vector<std::uint64_t> keys(count);
    std::ranges::generate(keys, std::ref(random));
    std::vector<std::uint64_t> sorted = keys;
    std::ranges::sort(sorted);
    run_block(0, cuda::kWarpSize, random,
              [&] { cuda::GpuTeam<EmulatedSimt>().sort(keys.data(), count); });
    EXPECT_EQ(keys, sorted);
  }
}

struct DyingGpu final : EmulatedGpu {
  bool dead = false;
  int refusals = 0;

  void clear(std::byte* memory, std::size_t bytes) override {
    refusals += dead ? 1 : 0;
    if (dead) throw std::runtime_error("an illegal memory access");
    EmulatedGpu::clear(memory, bytes);
  }
};

FoundGpus three_gpus() {
  FoundGpus found;
  for (const int number : {0, 1, 3}) found.gpus[number] = std::make_shared<DyingGpu>();
  return found;
}

TEST(SeveralGpus, TakeOverFromOneThatFails) {
  const Study study = study_from(
      R"({"mission": "cell", "missions": 100000, "sweep": {"rule": ["risk", "optimal"]}})");
  FoundGpus found = three_gpus();
  Backend backend =
      choose_backend({.backend = "cuda", .gpus = [&] { return found; }}, study, study.plan_for(0));
  auto& dying = dynamic_cast<DyingGpu&>(*found.gpus[0]);
  dying.dead = true;
  expect_same(fly(study, std::move(backend.workers)), fly(study));
  EXPECT_EQ(dying.refusals, 1);
}

TEST(SeveralGpus, AreChosenByNumberAndSharedAmongRanks) {
  const Study study = study_of("cell", "{}", 300);
  const auto count = [&](std::vector<int> devices, Share share) {
    return choose_backend({.backend = "cuda",
                           .devices = std::move(devices),
                           .share = share,
                           .gpus = three_gpus},
                          study, study.plan_for(0))
        .platform.gpu_shares;
  };
  EXPECT_EQ(count({1, 3}, {}), 2);
  EXPECT_EQ(count({}, {.gpu_sharers = 3, .gpu_turn = 1}), 1);
  EXPECT_EQ(count({}, {.gpu_sharers = 5, .gpu_turn = 4}), 1);
  EXPECT_THAT(complaint_of([&] { count({2}, {}); }), HasSubstr("give some of 0,1,3"));
}

TEST(LongMissions, AreGivenUpBetweenLaunches) {
  const Plan plan =
      study_of("search", R"({"world.width": 300, "world.height": 300})", 1).plan_for(0);
  const auto gpu = std::make_shared<EmulatedGpu>();
  Job job = Job::of(plan, 1, {.count = 1});
  job.should_stop = [&] { return gpu->launches() == 2; };
  EXPECT_THROW(gpu_worker(gpu, gpu->limits())->fly(job), Abandoned);
  EXPECT_EQ(gpu->launches(), 2);
}

TEST(SmallCases, ShareAGpuOnStreams) {
  const Study study = study_from(R"({"mission": "search", "missions": 2, "compare": false,
      "scenario": {"vehicle.max_steps": 50}, "sweep": {"world.width": [5, 20, 11]}})");
  Backend backend = choose_backend({.devices = {1}, .gpus = three_gpus}, study, study.plan_for(1));
  EXPECT_EQ(backend.workers.size(), 3);
  expect_same(fly(study, std::move(backend.workers)), fly(study));
}

}  // namespace
}  // namespace sortie::testing
