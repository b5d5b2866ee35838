#include <fmt/format.h>

#include "host/campaign/run_study.hpp"
#include "host/cli/commands.hpp"
#include "host/cli/dry_run.hpp"
#include "host/cli/progress_bar.hpp"
#include "host/cli/signals.hpp"
#include "host/cli/terminal_summary.hpp"
#include "host/cli/text.hpp"
#include "host/cluster/ranks.hpp"
#include "host/error.hpp"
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

std::string announcement(const Study& study, const Roster& roster, Shard shard) {
  const Platform& platform = roster.platform;
  std::string text = shard.count == 1 ? "" : fmt::format("shard {} of ", shard.text());
  if (study.design().cases() > 1) text += count_of(study.design().cases(), "case") + " of ";
  text += fmt::format("{}{} on {}: {}", study.stop() ? "up to " : "",
                      count_of(study.missions(), "mission"), platform.name, platform.hardware);
  if (!platform.isa.empty())
    text += fmt::format(", {}, {}", platform.isa, count_of(roster.fliers.size(), "thread"));
  if (roster.ranks > 1) text += ", over " + count_of(roster.ranks, "rank");
  if (!platform.reason.empty()) text += fmt::format(" (not on a GPU: {})", platform.reason);
  return text;
}

void print_result(const RunResult& result) {
  fmt::print("{}\n", terminal_summary(result.digest));
  if (!result.run.is_null()) {
    fmt::print("Flown in {}: {} a second.\n", duration_text(result.run.at("seconds").get<double>()),
               rate_of(result.run.at("missions_per_second").get<double>(), "mission"));
  } else if (result.finished) {
    fmt::print("Nothing was flown: these results were already there.\n");
  }
  if (!result.finished)
    fmt::print("Interrupted, and saved. Run the same command, without --overwrite, to carry on.\n");
  fmt::print("{}", whereabouts(result.folder));
}

int lead(const RunArguments& arguments, const BackendOptions& backend, Leader* leader) {
  const Shard shard = Shard::parse(arguments.shard);

  const Study study = read_study(arguments);
  Roster roster = local_roster(study, backend);
  if (leader != nullptr) leader->enlist(study, roster);
  if (arguments.dry_run) {
    fmt::print("A dry run of {}\n\n", announcement(study, roster, shard));
    print_dry_run(study, roster, shard, arguments.records);
    return 0;
  }

  catch_signals();
  ProgressBar bar;

  const RunResult result = run_study(
      study, roster,
      {.folder = arguments.out,
       .shard = shard,
       .max_seconds = arguments.max_seconds,
       .records = arguments.records,
       .overwrite = arguments.overwrite,
       .threads = backend.cpu_threads(),
       .on_start = [&] { fmt::print(stderr, "Flying {}\n", announcement(study, roster, shard)); },
       .watchers = {
           .should_stop = [&] { return caught_signal() != 0; },
           .progress = [&](std::uint64_t flown, std::uint64_t left) { bar.show(flown, left); },
           .warn =
               [&](const std::string& warning) {
                 bar.erase();
                 fmt::print(stderr, "sortie: {}\n", warning);
               }}});
  bar.erase();
  print_result(result);
  return caught_signal();
}

}  // namespace

int run(const RunArguments& arguments) {
  const std::unique_ptr<Post> post = Post::if_launched();
  if (!post) return lead(arguments, arguments.backend, nullptr);

  const Place place = post->place();
  BackendOptions backend = arguments.backend;
  backend.seat = {.index = static_cast<unsigned>(place.on_machine),
                  .count = static_cast<unsigned>(place.ranks_on_machine)};
  if (place.rank == 0) {
    Leader leader(*post);
    return lead(arguments, backend, &leader);
  }
  catch_signals();  // Rank 0 gets them too, and ends the campaign in good order.
  follow(*post, backend);
  return 0;
}

}  // namespace sortie::cli
