#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <string>

#include "tests/support/scratch_folder.hpp"

namespace sortie::testing {

struct Finished {
  int status = 0;
  std::string out, err;
};

/// Runs the built program in `folder`, with `arguments` as a shell would read them.
inline Finished run_program(const ScratchFolder& folder, const std::string& arguments) {
  const ScratchFolder streams;
  const std::string command = "cd '" + folder.path().string() + "' && '" SORTIE_PROGRAM "' " +
                              arguments + " >'" + streams.path().string() + "/out' 2>'" +
                              streams.path().string() + "/err'";
  const int status =
      std::system(command.c_str());  // NOLINT(bugprone-command-processor): as a user would.
  return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1,
          .out = streams.read("out"),
          .err = streams.read("err")};
}

}  // namespace sortie::testing
