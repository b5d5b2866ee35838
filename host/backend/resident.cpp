#include "host/backend/resident.hpp"

#include <cstring>
#include <vector>

#include "host/backend/gpu_worker.hpp"
#include "host/backend/launch_plan.hpp"
#include "host/backend/workspace.hpp"
#include "host/base/error.hpp"

namespace sortie {
namespace {

class CpuResident final : public ResidentBatch {
 public:
  CpuResident(cpu::Isa isa, const Plan& plan, std::uint32_t items)
      : isa_(isa),
        plan_(plan),
        items_(items),
        workspace_(plan.needs().workspace_bytes),
        metrics_(items * plan.metrics()),
        curves_(plan.curve_words(items)) {}

  std::byte* allocate(std::size_t bytes) override { return blocks_.emplace_back(bytes).get(); }
  void copy(void* to, const void* from, std::size_t bytes) override {
    std::memcpy(to, from, bytes);
  }
  void launch(const AnyKernel& kernel, const PhiloxKey& key) override {
    kernel.launch(isa_,
                  {.key = key,
                   .missions = items_,
                   .tables = plan_.tables.bytes().data(),
                   .shared_tables = plan_.shared.bytes().data(),
                   .metrics = metrics_.data(),
                   .curves = curves_.data()},
                  workspace_.get(), nullptr);
  }

  double* metrics() override { return metrics_.data(); }
  CurveSample* curves() override { return curves_.data(); }

 private:
  cpu::Isa isa_;
  const Plan& plan_;
  std::uint32_t items_;
  Workspace workspace_;
  std::vector<Workspace> blocks_;
  std::vector<double> metrics_;
  std::vector<CurveSample> curves_;
};

class GpuResident final : public ResidentBatch {
 public:
  GpuResident(std::shared_ptr<Gpu> gpu, const Plan& plan, std::uint32_t items)
      : gpu_(std::move(gpu)),
        job_(Job::of(plan, 0, {.first = 0, .count = items})),
        launch_(plan_launch(job_, gpu_->limits())),
        memory_(make_memory()) {
    if (launch_.batch.rows < items)
      throw InputError("the outcomes of {} missions do not fit on the GPU; give fewer", items);
    gpu_->load(plan.kernel.type());
    for (const auto& [on_host, copy] : memory_.tables)
      gpu_->copy(copy.data(), on_host, copy.size());
    gpu_->upload(memory_.runs,
                 {{.first_mission = 0, .missions = items, .first_row = 0, .first_item = 0}});
  }

  std::byte* allocate(std::size_t bytes) override {
    std::byte* block = blocks_.emplace_back(gpu_->allocate(bytes)).get();
    gpu_->clear(block, bytes);
    return block;
  }
  void copy(void* to, const void* from, std::size_t bytes) override { gpu_->copy(to, from, bytes); }
  void launch(const AnyKernel& kernel, const PhiloxKey& key) override {
    const auto items = static_cast<std::uint32_t>(launch_.batch.rows);
    cuda::Launch launch{.key = key, .run_count = 1, .items_each = items, .items = items};
    launch.cases.front() =
        memory_.case_of(*job_.cases.front().plan, memory_.metrics, memory_.curves);
    fly_to_the_end(*gpu_, {&kernel, 1}, launch_.groups.front().shape, launch, memory_, job_);
  }

  double* metrics() override { return memory_.metrics; }
  CurveSample* curves() override { return memory_.curves; }

 private:
  LaunchMemory make_memory() {
    Arena arena(GpuResident::allocate(LaunchMemory::bytes_for(job_, launch_)));
    return {arena, job_, launch_};
  }

  std::shared_ptr<Gpu> gpu_;
  Job job_;
  LaunchPlan launch_;
  std::vector<DeviceMemory> blocks_;
  LaunchMemory memory_;
};

}  // namespace

std::unique_ptr<ResidentBatch> resident_on_cpu(cpu::Isa isa, const Plan& plan,
                                               std::uint32_t items) {
  return std::make_unique<CpuResident>(isa, plan, items);
}

std::unique_ptr<ResidentBatch> resident_on_gpu(std::shared_ptr<Gpu> gpu, const Plan& plan,
                                               std::uint32_t items) {
  return std::make_unique<GpuResident>(std::move(gpu), plan, items);
}

}  // namespace sortie
