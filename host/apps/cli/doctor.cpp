#include <fmt/format.h>
#include <sys/utsname.h>

#include <functional>
#include <stdexcept>

#include "host/apps/cli/commands.hpp"
#include "host/backend/cpu.hpp"
#include "host/backend/gpu_worker.hpp"
#include "host/backend/self_check.hpp"
#include "host/base/rounding.hpp"
#include "host/base/timer.hpp"
#include "host/base/version.hpp"
#include "host/config/json_text.hpp"
#include "host/report/answer/text.hpp"
#include "host/results/file.hpp"
#include "host/results/json_layout.hpp"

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
  {"mission": "guided-search", "scenario": {"pattern": {"rows": 5, "columns": 7}}},
  {"mission": "area-search", "scenario": {"area": {"width": 900, "height": 500}, "objects.expected": 3, "drift.current": [0.1, 0],
                                          "sensor": {"curve": [[0, 0.9], [60, 0]], "correlation": 0.4}}}
])";

using MakeWorker = std::function<std::unique_ptr<Worker>()>;

std::optional<std::string> find_fault(const MakeWorker& make_worker) {
  try {
    const auto plain = cpu_worker(instruction_sets().back());
    const auto checked = make_worker();
    for (const Json& document : parse_json(kCheckedStudies)) {
      const Study study(document);
      const Plan plan = study.plan_for(0);
      const std::uint64_t missions = (plan.is_large() ? 2 : 8) * plan.missions_per_item();
      if (auto fault =
              first_difference(study.kind(), plan, study.seed(), missions, *plain, *checked))
        return fault;
    }
    return std::nullopt;
  } catch (const std::exception& error) {
    return error.what();
  }
}

Json not_available(const std::string& name, const std::string& why) {
  return {{"name", name}, {"state", "not available"}, {"detail", why}};
}

Json checked(const std::string& name, const MakeWorker& make_worker) {
  const Timer timer;
  const auto fault = find_fault(make_worker);
  return {{"name", name},
          {"state", fault ? "FAILED" : "ok"},
          {"detail", fault.value_or("the same bits as the portable CPU path")},
          {"seconds", to_digits(timer.seconds(), 3)}};
}

Json check_cpu() {
  Json checks;
  for (const InstructionSet& isa : instruction_sets()) {
    const std::string name = fmt::format("cpu {}", isa.name);
    checks.push_back(isa.is_available
                         ? checked(name, [&] { return cpu_worker(isa); })
                         : not_available(name, "this processor or this build lacks it"));
  }
  return checks;
}

void check_gpus(Json& checks) try {
  const FoundGpus found = find_gpus();
  if (found.gpus.empty()) checks.push_back(not_available("cuda", found.why_none));
  for (const auto& [number, gpu] : found.gpus) {
    checks.push_back(checked(fmt::format("cuda {} {}", number, gpu->name()), [&] {
      return gpu_worker(gpu, gpu->limits(), {}, [](const std::string& warning) {
        fmt::print(stderr, "sortie: {}\n", warning);
      });
    }));
    checks.back()["card"] = gpu->specification();
  }
} catch (const std::runtime_error& error) {
  checks.push_back({{"name", "cuda"}, {"state", "FAILED"}, {"detail", error.what()}});
}

/// The GPUs and the fastest instruction set, briefly; or what went wrong.
Json timings() {
  constexpr double kSeconds = 10;
  try {
    return bench::time_machine(
        {.backend = {.isa = std::string(instruction_set("").name)},
         .seconds = kSeconds,
         .announce = [](const std::string& what) { fmt::print(stderr, "Timing {}\n", what); }});
  } catch (const std::exception& error) {
    return {{"error", error.what()}};
  }
}

/// It names no user, host or path.
Json report_of(const Json& checks) {
  utsname system{};
  uname(&system);
  return {{"format", kFormat},
          {"doctor", kVersion},
          {"system", fmt::format("{} {} {}", system.sysname, system.release, system.machine)},
          {"processor", processor_name()},
          {"checks", checks},
          {"timings", timings()}};
}

}  // namespace

void doctor(const std::optional<std::filesystem::path>& report) {
  std::optional<PendingFile> file;
  if (report) file.emplace(*report);  // A path that cannot be used is refused before the long work.
  fmt::print("sortie {}, on {} with {}\n\n", kVersion, processor_name(),
             counted(own_share().cores, "core"));
  Json checks = check_cpu();
  check_gpus(checks);
  std::vector<Row> rows;
  for (const Json& check : checks)
    rows.push_back({check.at("name"), fmt::format("{}: {}", check.at("state").get<std::string>(),
                                                  check.at("detail").get<std::string>())});
  fmt::print("{}", aligned(rows, "<<"));
  if (file) {
    std::fflush(stdout);
    file->write(laid_out(report_of(checks), 5) + "\n");
    file->publish();
    fmt::print("\nThe checks and timings are in {}\n", report->string());
  }
  if (std::ranges::any_of(checks, [](const Json& check) { return check.at("state") == "FAILED"; }))
    throw std::runtime_error("a back end failed its check; do not use it, and please report this");
}

}  // namespace sortie::cli
