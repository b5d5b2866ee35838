#include <fmt/format.h>

#include <functional>
#include <stdexcept>

#include "host/apps/cli/commands.hpp"
#include "host/apps/cli/text.hpp"
#include "host/backend/cpu.hpp"
#include "host/backend/gpu_worker.hpp"
#include "host/backend/self_check.hpp"
#include "host/base/version.hpp"
#include "host/config/json_text.hpp"

namespace sortie::cli {
namespace {

/// Between them they take each kind, each team shape, in each kind of memory, on and off the cells'
/// centres.
constexpr std::string_view kCheckedStudies = R"([
  {"mission": "cell", "scenario": {"accuracy": 0.6, "cost": 0.001}},
  {"mission": "search"},
  {"mission": "search", "scenario": {"world.width": 150, "world.height": 150, "decision.done_entropy": 1e-9,
                                     "vehicle.max_speed": 2.5, "vehicle.max_steps": 200}},
  {"mission": "search", "scenario": {"world.width": 48, "world.height": 48, "search_sensor.range": 30,
                                     "vehicle.max_steps": 30}},
  {"mission": "search", "scenario": {"world.width": 150, "world.height": 150, "search_sensor.range": 30,
                                     "decision.gate": 0.6, "vehicle.max_steps": 100}},
  {"mission": "minefield", "scenario": {"survey.clutter_density": 0.002, "fit.hidden_columns": 2}},
  {"mission": "search", "scenario": {"search_sensor.curve": [[0, 0.9, 0.01], [5, 0.3, 0.05]], "policy.name": "lookahead",
                                     "vehicle": {"count": 2, "max_speed": 1.5, "max_steps": 100}}},
  {"mission": "guided-search", "scenario": {"pattern": {"rows": 5, "columns": 7}}}
])";

using MakeWorker = std::function<std::unique_ptr<Worker>()>;

std::optional<std::string> find_fault(const MakeWorker& make_worker) {
  try {
    const auto plain = cpu_worker(instruction_sets().back());
    const auto checked = make_worker();
    for (const Json& document : parse_json(kCheckedStudies)) {
      const Study study(document);
      const Plan plan = study.plan_for(0);
      const std::uint64_t missions = 8 * plan.missions_per_item();

      if (auto fault =
              first_difference(study.kind(), plan, study.seed(), missions, *plain, *checked))
        return fault;
    }
    return std::nullopt;
  } catch (const std::exception& error) {
    return error.what();
  }
}

}  // namespace

void doctor() {
  fmt::print("sortie {}, on {} with {}\n\n", kVersion, processor_name(),
             count_of(own_share().cores, "core"));
  std::vector<Row> rows;
  bool healthy = true;
  const auto check = [&](const std::string& name, const MakeWorker& make_worker) {
    const auto fault = find_fault(make_worker);
    rows.push_back(
        {name, fault ? "FAILED: " + *fault : "ok: the same bits as the portable CPU path"});
    healthy = healthy && !fault;
  };

  for (const InstructionSet& isa : instruction_sets()) {
    const std::string name = fmt::format("cpu {}", isa.name);
    if (!isa.is_available) {
      rows.push_back({name, "not available: this processor or this build lacks it"});
    } else {
      check(name, [&] { return cpu_worker(isa); });
    }
  }
  const FoundGpus found = find_gpus();
  if (found.gpus.empty()) rows.push_back({"cuda", "not available: " + found.why_none});
  for (const auto& numbered : found.gpus) {
    const std::shared_ptr<Gpu>& gpu = numbered.second;
    check(fmt::format("cuda {} {}", numbered.first, gpu->name()),
          [&] { return gpu_worker(gpu, gpu->limits()); });
  }
  fmt::print("{}", aligned(rows, "<<"));
  if (!healthy)
    throw std::runtime_error("a back end failed its check; do not use it, and please report this");
}

}  // namespace sortie::cli
