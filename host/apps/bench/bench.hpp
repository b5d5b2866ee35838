#pragma once

// `sortie bench`. docs/reference/performance.md gives the method and the format.

#include <filesystem>
#include <functional>
#include <string>

#include "host/backend/backend.hpp"

namespace sortie::bench {

inline constexpr std::string_view kBenchJson = "bench.json";

struct BenchOptions {
  std::filesystem::path folder = "results/bench";
  BackendOptions backend;
  double seconds = 50;  // Of measuring, in all.
  bool overwrite = false;
  std::function<void(const std::string&)> announce;  // Each measurement, as it begins.
};

/// What bench.json would hold.
Json time_machine(const BenchOptions& options);

/// Writes bench.json and the report, and returns the former.
Json run_bench(const BenchOptions& options);

/// Throws InputError, naming the folder, unless it holds a sound one.
Json read_bench(const std::filesystem::path& folder);

}  // namespace sortie::bench
