#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>

#include "host/backend/backend.hpp"

namespace sortie {

struct RunOptions {
  std::filesystem::path folder{};
  BackendOptions backend{};
  bool records = false;
  bool overwrite = false;
  std::function<void(const Backend&)> on_start{};
  std::function<void(std::uint64_t flown)> on_progress{};
};

struct RunResult {
  Json summary;
  Json run;  // Null if the folder already held these results, so that nothing was flown.
};

/// Flies a study and writes its results folder. Bad input throws before anything is written.
RunResult run_study(const Study& study, const Plan& plan, const RunOptions& options);

}  // namespace sortie
