#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "host/backend/backend.hpp"
#include "host/backend/gpu_worker.hpp"
#include "host/backend/launch_plan.hpp"
#include "host/backend/self_check.hpp"
#include "kernels/missions/draws/kernel.hpp"
#include "tests/emulator/emulated_block.hpp"
#include "tests/emulator/emulated_gpu.hpp"
#include "tests/support/workloads.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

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
    shapes.emplace(&plan.kernel.type(),
                   plan_launch(plan, EmulatedGpu().limits(), workload.missions).shape.memory);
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
  BatchResult emulated(plan);
  BatchResult expected(plan);
  gpu_worker(gpu, gpu->limits())->fly(plan, 1, {.first = 0, .count = 3}, emulated);
  cpu_workers(1).front()->fly(plan, 1, {.first = 0, .count = 3}, expected);
  EXPECT_TRUE(emulated.tally == expected.tally);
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

/// Its kernels get one number wrong.
struct MiscountingGpu final : EmulatedGpu {
  void launch(const AnyKernel& kernel, const cuda::LaunchShape& shape,
              const cuda::Launch& arguments) override {
    EmulatedGpu::launch(kernel, shape, arguments);
    arguments.batch.metrics[0] = 2;
  }
};

/// Its kernels are right, and its reduction is not.
struct MisreducingGpu final : EmulatedGpu {
  void reduce(const Batch& batch, const ReductionScratch& scratch, Tally& tally) override {
    EmulatedGpu::reduce(batch, scratch, tally);
    tally.metrics[0].add(1);
  }
};

template <class Device>
Backend choose_with(const std::string& backend) {
  static const Study study = study_of("cell", "{}", 1'000'000);
  static const Plan plan = study.plan_for(0);
  const auto find = [] {
    return FoundGpus{.gpus = {{0, std::make_shared<Device>()}}, .why_none = ""};
  };
  return choose_backend({.backend = backend, .gpus = find}, study, plan);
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
  Backend backend = choose_backend({.gpus = [&] { return found; }}, study, study.plan_for(0));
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
        .workers.size();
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
  BatchResult result(plan);
  result.should_stop = [&] { return gpu->launches() == 2; };
  EXPECT_THROW(gpu_worker(gpu, gpu->limits())->fly(plan, 1, {.count = 1}, result), Abandoned);
  EXPECT_EQ(gpu->launches(), 2);
}

TEST(SmallCases, ShareAGpuOnStreams) {
  const Study study = study_from(R"({"mission": "search", "missions": 2, "compare": false,
      "scenario": {"vehicle.max_steps": 50}, "sweep": {"world.width": [5, 20, 11]}})");
  Backend backend = choose_backend({.devices = {1}, .gpus = three_gpus}, study, study.plan_for(1));
  EXPECT_EQ(backend.workers.size(), 3);
  expect_same(fly(study, std::move(backend.workers)), fly(study));
}

TEST(SelfCheck, LetsASoundGpuFly) {
  EXPECT_EQ(choose_with<EmulatedGpu>("auto").platform.name, "cuda");
  EXPECT_EQ(choose_with<EmulatedGpu>("cpu").platform.name, "cpu");
}

TEST(SelfCheck, StopsACampaignOnAFaultyGpu) {
  EXPECT_THAT([] { choose_with<MiscountingGpu>("auto"); },
              ThrowsMessage<std::runtime_error>(
                  HasSubstr("mission 0 of seed 1 has looks = 2 instead of 1")));
  EXPECT_THAT([] { choose_with<MisreducingGpu>("cuda"); },
              ThrowsMessage<std::runtime_error>(HasSubstr("sums")));
}

}  // namespace
}  // namespace sortie::testing
