#include "host/apps/cli/self_description.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string.hpp>
#include <set>
#include <vector>

#include "host/base/version.hpp"
#include "host/model/kind.hpp"
#include "host/study/bundled.hpp"

namespace sortie::cli {
namespace {

std::string as_roff(std::string text) {
  boost::replace_all(text, "\\", "\\e");
  boost::replace_all(text, "-", "\\-");
  return text;
}

/// The words of a type such as "TEXT:{auto,cpu,cuda}", or none.
std::string choices_of(const CLI::Option& option) {
  const std::string type = option.get_type_name();
  if (!type.ends_with('}')) return "";
  const std::size_t first = type.find('{') + 1;
  return boost::replace_all_copy(type.substr(first, type.size() - 1 - first), ",", " ");
}

std::string manual_entry(const CLI::App& command) {
  std::string arguments;
  std::string options;
  for (const CLI::Option* option : command.get_options()) {
    if (option == command.get_help_ptr()) continue;
    std::string name = option->get_name();
    if (option->get_positional()) {
      boost::to_upper(name);
      arguments += fmt::format(fmt::runtime(option->get_required() ? " {}{}" : " [{}{}]"), name,
                               option->get_expected_max() > 1 ? "..." : "");
    } else if (option->get_type_size() > 0 && option->get_expected_min() > 0) {
      const std::string choices = boost::replace_all_copy(choices_of(*option), " ", "|");
      const std::string type = option->get_type_name();
      name += " " + (choices.empty() ? type.substr(0, type.find(":UINT")) : choices);
    }
    options += fmt::format(".TP\n.B {}\n{}.\n", as_roff(name), as_roff(option->get_description()));
  }
  return fmt::format(".SS sortie {}{}\n{}.\n{}", command.get_name(), arguments,
                     as_roff(command.get_description()), options);
}

/// The names that a command's first argument may have, besides those of files.
std::vector<std::string> names_for(const std::string& command) {
  std::vector<std::string> names;
  if (command == "run" || command == "studies") {
    for (const BundledStudy& study : bundled_studies()) names.emplace_back(study.name);
  } else if (command == "keys") {
    for (const MissionKind* kind : mission_kinds()) names.push_back(kind->name);
    names.emplace_back("fit");
  }
  return names;
}

}  // namespace

std::string manual_page(const CLI::App& app) {
  std::string commands;
  for (const CLI::App* command : app.get_subcommands({})) commands += manual_entry(*command);
  return fmt::format(R"(.TH SORTIE 1 "" "sortie {}"
.SH NAME
sortie \- Monte Carlo studies of robotic search, on the CPU and the GPU
.SH SYNOPSIS
.B sortie
.I COMMAND
.RI [ OPTIONS ]
.SH DESCRIPTION
Sortie flies randomized search missions and gives their statistics. It also fits a row pattern to
found mines, and maps where to look next. Start with
.BR "sortie run paper\-search" .
.SH COMMANDS
{}.SH EXIT STATUS
0 when done, 2 for bad input, 1 for any other failure, and 130 or 143 after SIGINT or SIGTERM, with
the work saved.
.SH SEE ALSO
The whole manual is in share/doc/sortie, under the folder that Sortie is installed in.
)",
                     kVersion, commands);
}

std::string completion_script(const CLI::App& app) {
  std::vector<std::string> commands;
  std::set<std::string> values;
  std::string arguments;
  for (const CLI::App* command : app.get_subcommands({})) {
    const std::string& name = commands.emplace_back(command->get_name());
    std::vector<std::string> options;
    for (const CLI::Option* option : command->get_options()) {
      if (option->get_positional()) continue;
      options.push_back(option->get_name());
      if (option->get_expected_min() > 0)
        values.insert(
            fmt::format("    *:{}:*) words='{}' ;;\n", option->get_name(), choices_of(*option)));
    }
    arguments += fmt::format("    {0}:*:-*) words='{1}' ;;\n    {0}:*) words='{2}' ;;\n", name,
                             fmt::join(options, " "), fmt::join(names_for(name), " "));
  }
  return fmt::format(R"script(# Completes sortie's commands in bash, and in zsh after bashcompinit.
_sortie() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}} words=
  ((COMP_CWORD > 1)) || before=start
  case ${{COMP_WORDS[1]}}:$before:$word in
    *:start:*) words='{} --help --version' ;;
{}{}  esac
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -o default -F _sortie sortie
)script",
                     fmt::join(commands, " "), fmt::join(values, ""), arguments);
}

}  // namespace sortie::cli
