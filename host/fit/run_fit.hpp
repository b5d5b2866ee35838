#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "host/backend/backend.hpp"
#include "host/fit/detections.hpp"

namespace sortie::fit {

struct FitOptions {
  std::string source{};  // Of the points, for messages and the report.
  std::filesystem::path folder{};
  std::string searched{}, area{};  // As `read_region` takes them, or empty.
  double position_error = 0;
  std::vector<std::string> assignments{};
  BackendOptions backend{};
  bool self_check = true;
  bool overwrite = false;
  std::function<void(const std::string&)> tell = [](const std::string& /*message*/) {};
};

/// Fits, maps and writes the folder's files. Returns fit.json. Bad input throws before anything is
/// written.
Json run_fit(const Reports& reports, const FitOptions& options);

}  // namespace sortie::fit
