#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "host/backend/allowance.hpp"
#include "host/backend/gpu_worker.hpp"
#include "host/study/study.hpp"

namespace sortie {

struct BackendOptions {
  std::string backend = "auto";       // Or "cpu" or "cuda".
  std::string isa{};                  // The fastest if empty.
  std::optional<unsigned> threads{};  // One for each core by default.
  std::vector<int> devices{};         // All if empty.
  std::optional<Share> share{};       // Of the machine, where other ranks are on it too.
  std::function<FoundGpus()> gpus = find_gpus;
  ShouldStop should_stop{};  // Cuts the checks short, since nothing much will be flown.
  Warn warn{};               // It may be called on any thread.

  static constexpr unsigned kMostThreads = 4096;

  [[nodiscard]] Share machine_share() const { return share ? *share : own_share(); }
  /// Whether the options themselves choose the CPU.
  [[nodiscard]] bool wants_cpu() const {
    return backend != "cuda" && devices.empty() && (backend == "cpu" || threads || !isa.empty());
  }
  /// Throws InputError unless `backend` names one.
  void check_name() const;
  /// Throws InputError past the limits.
  [[nodiscard]] unsigned cpu_threads() const;
};

using Gpus = std::vector<std::shared_ptr<Gpu>>;

struct UsableGpus {
  Gpus gpus;
  std::string why_none;
};

/// This process's share of those that the options allow. Throws InputError if they insist on one
/// that is not there.
UsableGpus usable_gpus(const BackendOptions& options);
std::string names_of(const Gpus& gpus);

/// What this process may use, with the GPUs that the options allow.
Allowance allowance_for(const BackendOptions& options);

struct Platform {
  std::string name;  // "cpu", "cuda" or "cuda + cpu".
  std::string hardware;
  std::string isa{};  // On the CPU.
  std::size_t cpu_threads = 0;
  std::size_t gpu_shares = 0;  // How many of the GPUs' workers fly at once.
  std::string reason{};        // Why `auto` took the CPU alone.
};

struct Backend {
  Platform platform;
  Workers workers{};  // The GPUs' come first.
};

/// What is to be flown.
struct Demand {
  const MissionKind& kind;
  std::size_t cases = 1;
  std::size_t groups = 1;                   // Of cases that fly together.
  std::uint64_t missions = 1, at_once = 1;  // Of each case: in all, and before a test of `stop`.

  Demand(const Study& study);
};

/// `largest` is the plan that needs most memory. Each GPU is checked against the CPU as it
/// flies.
Backend choose_backend(const BackendOptions& options, const Demand& demand, const Plan& largest);

}  // namespace sortie
