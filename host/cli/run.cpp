#include <fmt/format.h>

#include "host/campaign/run_study.hpp"
#include "host/cli/commands.hpp"
#include "host/cli/progress_bar.hpp"
#include "host/cli/terminal_summary.hpp"
#include "host/cli/text.hpp"
#include "host/error.hpp"
#include "host/results/folder.hpp"
#include "host/study/json_text.hpp"

namespace sortie::cli {
namespace {

Study read_study(const RunArguments& arguments) {
  Study study = Study::load(arguments.study);
  for (const auto& typed : arguments.study_keys) {
    reading("--" + typed.first, [&] { study.set(typed.first, parse_typed_value(typed.second)); });
  }
  for (const std::string& assignment : arguments.assignments)
    reading("--set", [&] { study.set_in_scenario(assignment); });
  return study;
}

void announce(const Study& study, const Backend& backend) {
  const std::size_t threads = backend.workers.size();
  fmt::print(stderr, "Flying {} on {}: {}", count_of(study.missions(), "mission"), backend.name,
             backend.hardware);
  if (!backend.isa.empty())
    fmt::print(stderr, ", {}, {}", backend.isa, count_of(threads, "thread"));
  if (!backend.reason.empty()) fmt::print(stderr, " (not on a GPU: {})", backend.reason);
  fmt::print(stderr, "\n");
}

}  // namespace

void run(const RunArguments& arguments) {
  const Study study = read_study(arguments);
  const Plan plan =
      reading(arguments.study, [&] { return study.kind().prepare(study.scenario()); });
  const std::filesystem::path folder =
      arguments.out.empty() ? default_folder(study.name()) : std::filesystem::path(arguments.out);

  std::optional<ProgressBar> bar;
  const RunResult result = run_study(study, plan,
                                     {.folder = folder,
                                      .backend = arguments.backend,
                                      .records = arguments.records,
                                      .overwrite = arguments.overwrite,
                                      .on_start =
                                          [&](const Backend& backend) {
                                            announce(study, backend);
                                            bar.emplace(study.missions());
                                          },
                                      .on_progress =
                                          [&](std::uint64_t flown) {
                                            if (bar) bar->show(flown);
                                          }});
  bar.reset();

  fmt::print("{}\n", terminal_summary(result.summary));
  if (result.run.is_null()) {
    fmt::print("Nothing was flown: these results were already there.\n");
  } else {
    fmt::print("Flown in {:.3g} s: {} a second.\n", result.run.at("seconds").get<double>(),
               rate_of(result.run.at("missions_per_second").get<double>(), "mission"));
  }
  fmt::print("Results are in {}\n", folder.string());
}

}  // namespace sortie::cli
