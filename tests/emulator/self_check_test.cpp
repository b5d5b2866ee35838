// What becomes of a campaign whose GPU is wrong, or does not start.

#include "host/backend/self_check.hpp"

#include <gmock/gmock.h>

#include <latch>

#include "host/backend/backend.hpp"
#include "host/campaign/campaign.hpp"
#include "tests/emulator/emulated_gpu.hpp"
#include "tests/support/flying.hpp"

namespace sortie::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

template <class Self>
struct FaultyGpu : EmulatedGpu {
  [[nodiscard]] std::shared_ptr<Gpu> another_stream() const override {
    return std::make_shared<Self>();
  }

 private:
  friend Self;
  FaultyGpu() = default;
};

/// Its kernels get one number wrong, in the last case alone.
struct MiscountingGpu final : FaultyGpu<MiscountingGpu> {
  void launch(std::span<const AnyKernel> kernels, const cuda::LaunchShape& shape,
              const cuda::Launch& arguments) override {
    EmulatedGpu::launch(kernels, shape, arguments);
    arguments.cases.at(kernels.size() - 1).metrics[0] = 77;
  }
};

/// Its kernels are right, and its paired differences are not.
struct MisreducingGpu final : FaultyGpu<MisreducingGpu> {
  void reduce(const Reduction& batch) override {
    EmulatedGpu::reduce(batch);
    batch.sums.back().front().differences.at(0).add(1);
  }
};

struct UnstartableGpu final : EmulatedGpu {
  [[nodiscard]] GpuLimits limits() const override {
    throw std::runtime_error("the device is busy");
  }
};

const Study& three_cases() {
  static const Study study = study_from(
      R"({"mission": "cell", "missions": 20000, "sweep": {"accuracy": [0.7, 0.8, 0.9]}})");
  return study;
}

template <class Device>
Backend choose_with(const std::string& backend) {
  const auto find = [] {
    return FoundGpus{.gpus = {{0, std::make_shared<Device>()}}, .why_none = ""};
  };
  return choose_backend(
      {.backend = backend, .share = Share{.cores = 1, .memory_bytes = 1 << 30}, .gpus = find},
      three_cases(), three_cases().plan_for(0));
}

TEST(SelfCheck, LetsASoundGpuFlyAloneOrBesideTheCpu) {
  for (const auto& [option, name] :
       {std::pair{"auto", "cuda + cpu"}, {"cuda", "cuda"}, {"cpu", "cpu"}}) {
    Backend backend = choose_with<EmulatedGpu>(option);
    EXPECT_EQ(backend.platform.name, name);
    expect_same(fly(three_cases(), std::move(backend.workers)), fly(three_cases()));
  }
}

TEST(SelfCheck, StopsACampaignOnAFaultyGpu) {
  EXPECT_THAT([] { fly(three_cases(), choose_with<MiscountingGpu>("cuda").workers); },
              ThrowsMessage<SelfCheckError>(
                  AllOf(HasSubstr("in case 2, mission "), HasSubstr("has looks = 77 instead of"))));
  EXPECT_THAT([] { fly(three_cases(), choose_with<MisreducingGpu>("cuda").workers); },
              ThrowsMessage<SelfCheckError>(HasSubstr("sums")));
}

TEST(Auto, CarriesOnWithTheCpuAfterAFailedSelfCheck) {
  /// It waits for the GPU's failure, so that it cannot finish before there is one.
  struct Patient final : Worker {
    std::unique_ptr<Worker> cpu;
    std::latch may_begin{1};

    [[nodiscard]] WorkerTraits traits(const Plan& plan) const override { return cpu->traits(plan); }
    JobResult fly(const Job& job) override {
      may_begin.wait();
      return cpu->fly(job);
    }
  };
  Workers workers = choose_with<MiscountingGpu>("auto").workers;
  auto patient = std::make_unique<Patient>();
  patient->cpu = std::move(workers.back());
  std::vector<std::string> warnings;
  const auto warn = [&, &may_begin = patient->may_begin](const std::string& warning) {
    if (warnings.empty()) may_begin.count_down();
    warnings.push_back(warning);
  };
  workers.back() = std::move(patient);

  const Study& study = three_cases();
  PackedGroups groups;
  const RunStats stats = fly_campaign({.study = study, .watchers = {.warn = warn}},
                                      executors_for(study, std::move(workers)), groups);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("the self-check failed")));
  EXPECT_EQ(stats.missions_on_gpus, 0);
  PackedGroups expected;
  fly_campaign({.study = study}, executors_for(study, cpu_workers(1)), expected);
  EXPECT_EQ(groups, expected);
}

TEST(Auto, TakesTheCpuIfTheGpuDoesNotStart) {
  const Platform platform = choose_with<UnstartableGpu>("auto").platform;
  EXPECT_EQ(platform.name, "cpu");
  EXPECT_EQ(platform.reason, "the device is busy");
  EXPECT_THROW(choose_with<UnstartableGpu>("cuda"), std::runtime_error);
}

}  // namespace
}  // namespace sortie::testing
