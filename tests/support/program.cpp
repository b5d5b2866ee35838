#include "tests/support/program.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <map>
#include <stdexcept>
#include <thread>
#include <utility>

#include "host/base/timer.hpp"

namespace sortie::testing {

Process::Process(const ScratchFolder& folder, const std::string& command) {
  streams_.write("err", "");
  std::string shell = "/bin/sh";
  std::string option = "-c";
  std::string line =
      fmt::format("cd '{0}' && PATH='{1}':$PATH && exec {2} >'{3}/out' 2>>'{3}/err'",
                  folder.path().string(), SORTIE_BINARY_DIR, command, streams_.path().string());
  const std::array<char*, 4> arguments{shell.data(), option.data(), line.data(), nullptr};
  if (posix_spawn(&id_, shell.c_str(), nullptr, nullptr, arguments.data(), environ) != 0)
    throw std::runtime_error("cannot start " + command);
}

Process::~Process() {
  if (id_ == 0) return;
  send(SIGKILL);
  waitpid(id_, nullptr, 0);
}

void Process::await_message(const std::string& text) const {
  for (const Timer timer; !streams_.read("err").contains(text);) {
    if (timer.seconds() > 60) throw std::runtime_error("it said only: " + streams_.read("err"));
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

void Process::send(int signal) const { kill(id_, signal); }

Finished Process::finish() {
  int status = 0;
  rusage usage{};
  if (id_ != 0) wait4(std::exchange(id_, 0), &status, 0, &usage);
  if (!WIFEXITED(status)) return {.status = -1, .out = "", .err = streams_.read("err")};
  return {.status = WEXITSTATUS(status),
          .out = streams_.read("out"),
          .err = streams_.read("err"),
          .peak_bytes = 1024.0 * static_cast<double>(usage.ru_maxrss)};
}

void expect_refusal(const ScratchFolder& folder, const std::string& arguments,
                    const std::string& cause) {
  const auto contents = [&] {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path()))
      files[entry.path()] = entry.is_regular_file() ? folder.read(entry.path()) : "";
    return files;
  };
  const auto before = contents();
  const Finished finished = run_program(folder, arguments);
  EXPECT_EQ(finished.status, 2) << arguments;
  EXPECT_NE(finished.err.find(cause), std::string::npos) << finished.err;
  EXPECT_TRUE(contents() == before) << arguments;
}

std::string output_of(const ScratchFolder& folder, const std::string& arguments) {
  const Finished finished = run_program(folder, arguments);
  EXPECT_EQ(finished.status, 0) << arguments << ": " << finished.err;
  return finished.out;
}

}  // namespace sortie::testing
