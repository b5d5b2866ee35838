#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "host/apps/fit/detections.hpp"
#include "host/backend/backend.hpp"

namespace sortie::fitting {

struct FitOptions {
  std::string source{};                       // Of the points, for messages and the report.
  std::filesystem::path folder{};             // results/<source>-fit if empty.
  std::string searched{}, cleared{}, area{};  // As `read_region` takes them, or empty.
  double position_error = 0;
  std::vector<std::string> assignments{};
  BackendOptions backend{};
  bool self_check = true;
  bool overwrite = false;
  std::function<void(const std::string&)> tell = [](const std::string& /*message*/) {};
  std::function<void()> between_stages{};  // It may throw.
};

struct FitResult {
  std::filesystem::path folder;
  Json found;  // As fit.json.
};

/// Fits, maps and writes the folder's files. Bad input throws before anything is
/// written.
FitResult run_fit(const Reports& reports, const FitOptions& options);

}  // namespace sortie::fitting
