#include "host/apps/cli/command_line.hpp"

#include <fmt/format.h>

#include "host/apps/cli/self_description.hpp"
#include "host/base/version.hpp"
#include "host/config/json_text.hpp"
#include "host/config/units.hpp"
#include "host/study/schema.hpp"

namespace sortie::cli {
namespace {

/// Lets an option's number have a unit.
auto quantity_in(const char* unit) {
  return [unit](const std::string& text) {
    const Json number = in_unit(parse_typed_value(text), unit, "an option's value");
    return number.is_number() ? number.dump() : text;
  };
}

/// An option whose value the key of the same name checks.
CLI::Option* add_key(CLI::App& command, TypedValues& values, const std::string& key,
                     const std::string& type, const std::string& help) {
  return command
      .add_option_function<std::string>(
          "--" + key, [&values, key](const std::string& text) { values[key] = text; }, help)
      ->type_name(type);
}

void add_assignments(CLI::App& command, std::vector<std::string>& assignments,
                     const std::string& help) {
  command.add_option("--set", assignments, help)->type_name("KEY=VALUE")->allow_extra_args(false);
}

void add_backend(CLI::App& command, BackendOptions& options) {
  command
      .add_option("--backend", options.backend,
                  "Where to fly; auto takes the GPUs if there are any")
      ->check(CLI::IsMember({"auto", "cpu", "cuda"}))
      ->capture_default_str();
  command.add_option("--threads", options.threads, "CPU threads (default: one for each core)")
      ->check(CLI::Range(1U, BackendOptions::kMostThreads));
  command.add_option("--isa", options.isa, "The CPU's instruction set (default: the fastest)")
      ->check(CLI::IsMember({"avx512", "avx2", "portable"}));
  command.add_option("--devices", options.devices, "The GPUs to use (default: all)")
      ->type_name("0,1")
      ->delimiter(',')
      ->allow_extra_args(false);
}

void add_run(CLI::App& app, RunArguments& arguments, int& signal) {
  CLI::App& command =
      *app.add_subcommand("run", "Fly a study's missions and write their statistics");
  command.add_option("study", arguments.study, "A JSON file, or the name of a bundled study")
      ->required();
  command.add_option("--out", arguments.out, "The results folder (default: results/<name>)")
      ->type_name("DIR");
  add_key(command, arguments.study_keys, "missions", "N",
          "How many missions to fly, instead of the study's number");
  add_key(command, arguments.study_keys, "seed", "S", "The seed, instead of the study's");
  add_assignments(command, arguments.assignments,
                  "Change a key of the scenario; `sortie keys` lists them");
  add_backend(command, arguments.backend);
  command
      .add_option("--shard", arguments.shard,
                  "Fly one of N shares, from 0, as an independent task, for `sortie merge` to join")
      ->type_name("I/N");
  command
      .add_option("--max-seconds", arguments.max_seconds,
                  "Save and end after this long, in seconds or as in 8h")
      ->transform(quantity_in("s"))
      ->type_name("S");
  command.add_flag("--dry-run", arguments.dry_run,
                   "Check the study, list its cases and defaults, and estimate its cost");
  command.add_flag("--records", arguments.records,
                   "Also write missions.csv, with a row for each mission");
  command.add_flag("--overwrite", arguments.overwrite, "Replace the results that the folder holds");
  command.callback([&] { signal = run(arguments); });
}

void add_merge(CLI::App& app, MergeArguments& arguments) {
  CLI::App& command = *app.add_subcommand("merge", "Join the shards of a campaign");
  command.add_option("folders", arguments.folders, "The results folder of each shard")
      ->type_name("DIR")
      ->required();
  command.add_option("--out", arguments.out, "The folder for the whole")
      ->type_name("DIR")
      ->required();
  command.add_flag("--overwrite", arguments.overwrite, "Replace the results that the folder holds");
  command.callback([&] { merge(arguments); });
}

void add_replay(CLI::App& app, ReplayArguments& arguments) {
  CLI::App& command =
      *app.add_subcommand("replay", "Fly one mission again alone, and write a page that plays it");
  command.add_option("folder", arguments.folder, "A results folder")->type_name("DIR")->required();
  command.add_option("--case", arguments.which_case, "The case's index or its name (default: 0)")
      ->type_name("C");
  command.add_option("--mission", arguments.mission, "The mission's number, from 0")
      ->type_name("M")
      ->check(CLI::Range(0.0, static_cast<double>(kMostMissions)).description(""))
      ->required();
  command.callback([&] { replay(arguments); });
}

void add_report(CLI::App& app, ReportArguments& arguments) {
  CLI::App& command =
      *app.add_subcommand("report", "Write a folder's report again, or compare several folders");
  command.add_option("folders", arguments.folders, "Results folders")->type_name("DIR")->required();
  command
      .add_option(
          "--out", arguments.out,
          "An .html file, or a folder for it (default: DIR/report.html, or comparison.html)")
      ->type_name("PATH");
  command.callback([&] { report(arguments); });
}

void add_fit(CLI::App& app, FitArguments& arguments) {
  CLI::App& command =
      *app.add_subcommand("fit", "Fit a row pattern to found mines, and map where to look next");
  command
      .add_option(
          "points", arguments.points,
          "Their positions: CSV, a workbook, GeoPackage, Shapefile, GeoJSON, KML, KMZ or GPX")
      ->required();
  command.add_option("--out", arguments.out, "The results folder (default: results/<file>-fit)")
      ->type_name("DIR");
  command
      .add_option("--columns", arguments.columns,
                  "The headings of x and y, if they are not the usual ones")
      ->type_name("X,Y")
      ->delimiter(',')
      ->allow_extra_args(false);
  command
      .add_option("--crs", arguments.crs,
                  "Their coordinate system, or a .prj file (default: the file's own, or degrees if "
                  "so headed, else planar metres)")
      ->type_name("EPSG:N");
  command
      .add_option("--where", arguments.where,
                  "Take only the rows with this value; it may be repeated")
      ->type_name("COLUMN=VALUE")
      ->allow_extra_args(false);
  command
      .add_option(
          "--searched", arguments.searched,
          "The ground already searched: xmin,ymin,xmax,ymax or a file of polygons (default: "
          "the points' hull)")
      ->type_name("REGION");
  command
      .add_option("--cleared", arguments.cleared,
                  "Ground in which every mine has been found, as a box or a file of polygons "
                  "(default: none)")
      ->type_name("REGION");
  command
      .add_option(
          "--area", arguments.area,
          "The ground to map, as a box or a file of polygons (default: around the searched ground)")
      ->type_name("REGION");
  command
      .add_option("--position-error", arguments.position_error,
                  "The standard deviation of a reported position, in metres or as in 50cm")
      ->transform(quantity_in("m"))
      ->type_name("M");
  add_assignments(command, arguments.assignments,
                  "Fix what you know; `sortie keys fit` lists the keys");
  add_backend(command, arguments.backend);
  command.add_flag("--no-self-check", arguments.no_self_check,
                   "Skip the four refits that test the map");
  command.add_flag("--overwrite", arguments.overwrite, "Replace the fit that the folder holds");
  command.callback([&] { fit_points(arguments); });
}

void add_risk(CLI::App& app, RiskArguments& arguments) {
  TypedValues& values = arguments.cell_keys;
  CLI::App& command = *app.add_subcommand("risk", "Show when another look at one cell pays");
  add_key(command, values, "accuracy", "B", "The chance that a look is right")->required();
  add_key(command, values, "cost", "C", "The cost of a look, where a wrong answer costs 1")
      ->required();
  add_key(command, values, "rule", "risk|optimal",
          "The paper's rule (default), or the optimal sequential test");
  add_key(command, values, "lookahead", "L", "The most looks that the paper's rule plans for");
  command.add_flag("--json", arguments.as_json, "Print JSON");
  command.add_option("--out", arguments.out, "Also draw it, in an .html file or a folder for it")
      ->type_name("PATH");
  command.callback([&] { risk(arguments); });
}

void add_doctor(CLI::App& app, std::filesystem::path& report) {
  CLI::App& command = *app.add_subcommand(
      "doctor", "List the back ends, and check each against the plain CPU path");
  const CLI::Option* option =
      command
          .add_option("--report", report,
                      "Also time the machine, and write one file to send to the developers")
          ->type_name("FILE")
          ->expected(0, 1)
          ->default_val("sortie-doctor.json");
  command.callback(
      [&report, option] { doctor(option->count() > 0 ? std::optional(report) : std::nullopt); });
}

void add_bench(CLI::App& app, bench::BenchOptions& options) {
  CLI::App& command =
      *app.add_subcommand("bench", "Benchmark this machine, on every back end that it has");
  command.add_option("--out", options.folder, "The results folder (default: results/bench)")
      ->type_name("DIR");
  command.add_option("--seconds", options.seconds, "How long to measure, in all")
      ->type_name("S")
      ->capture_default_str();
  add_backend(command, options.backend);
  command.get_option("--backend")->description("Only this back end; auto takes all");
  command.get_option("--isa")->description("Only this instruction set (default: each one)");
  command.add_flag("--overwrite", options.overwrite, "Replace the benchmark that the folder holds");
  command.callback([&] { benchmark(options); });
}

}  // namespace

CommandLine::CommandLine()
    : app("Sortie: Monte Carlo studies of robotic search, on the CPU and the GPU.", "sortie") {
  app.footer(
      "Start with `sortie run paper-search`. `sortie COMMAND --help` lists a command's options.");
  app.set_version_flag("--version", fmt::format("sortie {}", kVersion));
  app.require_subcommand(0, 1);

  add_run(app, run_, signal);
  add_merge(app, merge_);
  add_report(app, report_);
  add_replay(app, replay_);
  app.add_subcommand("studies", "List the bundled studies, or print one to edit")
      ->callback([this] { studies(name_); })
      ->add_option("name", name_, "The study to print");
  app.add_subcommand("keys", "List the keys and metrics of each kind of mission, or explain one")
      ->callback([this] { keys(name_); })
      ->add_option("name", name_, "A kind of mission, a key, a section of keys or a metric");
  add_fit(app, fit_);
  add_risk(app, risk_);
  add_bench(app, bench_);
  add_doctor(app, doctor_report_);
  app.add_subcommand("schema", "Print the JSON Schema of a study, for an editor")->callback([] {
    fmt::print("{}\n", study_schema().dump(1));
  });
  app.add_subcommand("completion", "Print a script that completes commands in bash or zsh")
      ->callback([this] { fmt::print("{}", completion_script(app)); });
  app.add_subcommand("manual", "Print the manual page, for `man -l -`")->callback([this] {
    fmt::print("{}", manual_page(app));
  });
}

}  // namespace sortie::cli
