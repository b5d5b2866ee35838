#pragma once

#include <CLI/CLI.hpp>
#include <string>

#include "host/apps/cli/commands.hpp"

namespace sortie::cli {

/// Every command and option. Parsing runs the command.
struct CommandLine {
  CommandLine();

  CLI::App app;
  int signal = 0;  // That ended a run early.

 private:
  RunArguments run_;
  MergeArguments merge_;
  ReportArguments report_;
  ReplayArguments replay_;
  FitArguments fit_;
  RiskArguments risk_;
  bench::BenchOptions bench_;
  std::filesystem::path doctor_report_;
  std::string name_;
};

}  // namespace sortie::cli
