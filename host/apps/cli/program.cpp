#include "host/apps/cli/program.hpp"

#include <cstdio>
#include <exception>
#include <iostream>
#include <new>
#include <stdexcept>

#include "host/apps/cli/command_line.hpp"
#include "host/apps/cli/signals.hpp"
#include "host/base/error.hpp"

namespace sortie::cli {
namespace {

constexpr int kFailure = 1;
constexpr int kBadInput = 2;

int dispatch(int argc, char** argv) {
  CommandLine line;
  try {
    line.app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return line.app.exit(error) == 0 ? 0 : kBadInput;
  }
  if (line.app.get_subcommands().empty()) {
    std::cerr << line.app.help();
    return kBadInput;
  }
  if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write to standard output");
  return line.signal == 0 ? 0 : kSignalledStatus + line.signal;
}

int complain(const std::exception& error, int status) {
  std::cerr << "sortie: " << error.what() << '\n';
  return status;
}

}  // namespace

int run_program(int argc, char** argv) {
  try {
    return dispatch(argc, argv);
  } catch (const InputError& error) {
    return complain(error, kBadInput);
  } catch (const std::bad_alloc&) {
    return complain(
        std::runtime_error(
            "it ran out of memory; give the job more, or use fewer --threads or a smaller world"),
        kFailure);
  } catch (const std::exception& error) {
    return complain(error, kFailure);
  }
}

}  // namespace sortie::cli
