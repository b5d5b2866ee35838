#include <fmt/format.h>

#include "host/apps/cli/commands.hpp"
#include "host/apps/cli/dry_run.hpp"
#include "host/apps/cli/progress_bar.hpp"
#include "host/apps/cli/signals.hpp"
#include "host/base/error.hpp"
#include "host/campaign/cluster/launcher.hpp"
#include "host/campaign/cluster/ranks.hpp"
#include "host/campaign/run_study.hpp"
#include "host/config/json_text.hpp"
#include "host/report/answer/terminal.hpp"
#include "host/report/answer/text.hpp"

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

std::string extent_of(const Study& study) {
  if (study.questions().solve) return "a search for " + study.questions().solve->key->name;
  const Round round = study.only_round();
  const std::string missions = counted(round.missions(), "mission");
  return study.is_sampled()
             ? fmt::format("{} at {}", missions, counted(round.units, "sample point"))
             : missions;
}

std::string announcement(const Study& study, const ExecutorPool& pool, Shard shard) {
  const Platform& platform = pool.platform;
  std::string text = shard.count == 1 ? "" : fmt::format("shard {} of ", shard.text());
  if (study.design().cases() > 1) text += counted(study.design().cases(), "case") + " of ";
  text += fmt::format("{}{} on {}: {}", study.stop() ? "up to " : "", extent_of(study),
                      platform.name, platform.hardware);
  if (!platform.isa.empty())
    text += fmt::format(
        ", {}, {}", platform.isa,
        counted(pool.ranks > 1 ? pool.executors.size() : platform.cpu_threads, "thread"));
  if (pool.ranks > 1) text += ", over " + counted(pool.ranks, "rank");
  if (!platform.reason.empty()) text += fmt::format(" (not on a GPU: {})", platform.reason);
  return text;
}

void print_result(const RunResult& result) {
  fmt::print("{}\n", answer_text(result.answer));
  if (!result.run.is_null()) {
    fmt::print("Flown in {}: {} a second.\n", duration_text(result.run.at("seconds").get<double>()),
               rate_of(result.run.at("missions_per_second").get<double>(), "mission"));
  } else if (result.finished) {
    fmt::print("Nothing was flown: these results were already there.\n");
  }
  if (!result.finished) {
    fmt::print("Interrupted, and saved. Run the same command, without --overwrite, to carry on.\n");
    if (result.run.is_null())
      fmt::print("No mission ended in this time, and only whole ones are saved.\n");
  }
  fmt::print("{}", whereabouts(result.folder));
}

int lead(const RunArguments& arguments, BackendOptions backend, Leader* leader) {
  const Deadline deadline(arguments.max_seconds);
  const Shard shard = Shard::parse(arguments.shard.value_or("0/1"));
  if (!arguments.dry_run) backend.should_stop = [&] { return deadline.has_passed(); };
  backend.warn = [](const std::string& warning) { fmt::print(stderr, "\nsortie: {}\n", warning); };

  const Study study = read_study(arguments);
  ExecutorPool pool = local_pool(study, backend);
  if (leader != nullptr) leader->enlist(study, pool);
  const std::string work = announcement(study, pool, shard);
  if (arguments.dry_run) {
    fmt::print("A dry run of {}\n\n", work);
    print_dry_run(study, pool, shard, arguments.records);
    return 0;
  }

  catch_signals();
  ProgressBar bar;

  const RunResult result = run_study(
      study, std::move(pool),
      {.folder = arguments.out,
       .shard = shard,
       .deadline = deadline,
       .records = arguments.records,
       .overwrite = arguments.overwrite,
       .threads = backend.cpu_threads(),
       .on_start = [&] { fmt::print(stderr, "Flying {}\n", work); },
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

/// What all ranks must be told alike. Each may choose its own processors.
Json command_of(const RunArguments& arguments) {
  const auto typed = [&](const std::string& key) {
    return arguments.study_keys.contains(key) ? Json(arguments.study_keys.at(key)) : Json();
  };
  const Json command{
      {"study", arguments.study},
      {"--out", arguments.out},
      {"--seed", typed("seed")},
      {"--missions", typed("missions")},
      {"--set", arguments.assignments},
      {"--max-seconds", arguments.max_seconds ? Json(*arguments.max_seconds) : Json()},
      {"--records", arguments.records},
      {"--overwrite", arguments.overwrite},
      {"--dry-run", arguments.dry_run}};
  return Json::parse(
      command.dump(-1, ' ', false, Json::error_handler_t::replace));  // A path need not be UTF-8.
}

Share share_among_ranks(Transport& transport, const BackendOptions& backend) {
  std::vector<Allowance> neighbours;
  for (const std::string& text : transport.gather_on_machine(allowance_for(backend).pack()))
    neighbours.push_back(Allowance::unpack(text));
  return share_of(neighbours, transport.rank_info().on_machine);
}

}  // namespace

int run(const RunArguments& arguments) {
  std::unique_ptr<Transport> transport = arguments.shard ? nullptr : join_launched_ranks();
  if (!transport) return lead(arguments, arguments.backend, nullptr);

  BackendOptions backend = arguments.backend;
  backend.share = share_among_ranks(*transport, backend);
  Communicator communicator(std::move(transport));
  if (communicator.rank_info().rank == 0) {
    Leader leader(communicator, command_of(arguments));
    return lead(arguments, backend, &leader);
  }
  catch_signals();  // Rank 0 gets them too, and ends the campaign in good order.
  // Rank 0 complains of a bad --max-seconds.
  const Deadline deadline(arguments.max_seconds > 0 ? arguments.max_seconds : std::nullopt);
  backend.should_stop = [&] { return deadline.has_passed(); };
  follow(communicator, command_of(arguments), backend);
  return 0;
}

}  // namespace sortie::cli
