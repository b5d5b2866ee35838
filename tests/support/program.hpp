#pragma once

#include <sys/types.h>

#include <string>

#include "tests/support/scratch_folder.hpp"

namespace sortie::testing {

struct Finished {
  int status = 0;  // -1 if a signal killed it.
  std::string out, err;
  double peak_bytes = 0;  // Of resident memory.
};

/// A shell command, started in `folder`, where `sortie` is the built program.
class Process {
 public:
  Process(const ScratchFolder& folder, const std::string& command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// Returns once its standard error holds `text`.
  void await_message(const std::string& text) const;
  void send(int signal) const;
  Finished finish();

 private:
  ScratchFolder streams_;
  pid_t id_ = 0;
};

inline Finished run_program(const ScratchFolder& folder, const std::string& arguments) {
  return Process(folder, "sortie " + arguments).finish();
}

/// Fails the test unless it exits with 2, names `cause`, and leaves every file in the folder as it
/// was.
void expect_refusal(const ScratchFolder& folder, const std::string& arguments,
                    const std::string& cause);

/// Fails the test unless it exits with 0.
std::string output_of(const ScratchFolder& folder, const std::string& arguments);

}  // namespace sortie::testing
