#pragma once

// What a process may use of its machine: by its affinity, its control groups, its resource limits
// and its batch job, and after sharing with the other ranks there.

#include <cstddef>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace sortie {

struct Allowance {
  /// By what sets each. Processes with the same name share that amount, and "" is never shared.
  using Limits = std::multimap<std::string, double>;

  std::vector<int> cores;  // That it may run on.
  Limits core_quotas, memory_bytes;
  std::vector<std::string> gpus{};  // The identities of those that it may use.

  /// Without its GPUs. `root` is where /proc and /sys are.
  static Allowance of_this_process(const std::filesystem::path& root = "/");

  [[nodiscard]] std::string pack() const;
  static Allowance unpack(const std::string& text);
};

struct Share {
  unsigned cores = 1;
  std::size_t memory_bytes = 0;
  unsigned gpu_sharers = 1;  // The processes that have the very same GPUs.
  unsigned gpu_turn = 0;     // Which of them this one is.
};

/// Of one of the processes on a machine.
Share share_of(std::span<const Allowance> processes, std::size_t index);
/// Of this process, where it is alone.
Share own_share();

/// The memory that this process holds now, and the most that it has held.
std::size_t resident_bytes();
std::size_t peak_resident_bytes();

}  // namespace sortie
