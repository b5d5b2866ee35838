#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "host/backend/gpu.hpp"
#include "host/backend/worker.hpp"
#include "host/study/study.hpp"

namespace sortie {

struct BackendOptions {
  std::string backend = "auto";       // Or "cpu" or "cuda".
  std::string isa{};                  // The fastest if empty.
  std::optional<unsigned> threads{};  // One for each core by default.
  std::function<FoundGpus()> gpus = find_gpus;
};

/// The processors that fly a campaign.
struct Backend {
  std::string name;  // "cpu" or "cuda".
  std::string hardware;
  std::string isa{};     // On the CPU.
  std::string reason{};  // Why `auto` took the CPU.
  Workers workers{};
};

/// A GPU is chosen only after a few of the study's own missions give the same bits on it as on the
/// CPU.
Backend choose_backend(const BackendOptions& options, const Study& study, const Plan& plan);

}  // namespace sortie
