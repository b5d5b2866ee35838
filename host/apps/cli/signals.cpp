#include "host/apps/cli/signals.hpp"

#include <atomic>
#include <csignal>
#include <cstdint>
#include <cstdlib>

#include "kernels/core/portability.hpp"

namespace sortie::cli {
namespace {

std::atomic<int> first_signal;
std::atomic<std::uint64_t> first_signal_ns;

/// A terminal and a launcher may both pass on one key press, which must not count twice. Nor may
/// a batch system's warnings, some of which come every second.
extern "C" void note_signal(int number) {
  constexpr std::uint64_t kEchoNs = 1'000'000'000;
  const std::uint64_t now = nanoseconds();
  if (std::uint64_t first = 0; first_signal_ns.compare_exchange_strong(first, now)) {
    first_signal = number;
  } else if (now > first + kEchoNs && (number == SIGINT || number == SIGTERM)) {
    std::_Exit(kSignalledStatus + number);
  }
}

}  // namespace

void catch_signals() {
  for (const int number : {SIGINT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU})
    std::signal(number, note_signal);
  if (std::signal(SIGHUP, note_signal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // Under nohup.
}

int caught_signal() { return first_signal; }

}  // namespace sortie::cli
