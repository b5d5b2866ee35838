#pragma once

#include <chrono>
#include <cstdint>

namespace sortie::cli {

/// A bar with the rate and the time left, on standard error if that is a terminal. It ends erased.
class ProgressBar {
 public:
  explicit ProgressBar(std::uint64_t total);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void show(std::uint64_t flown);

 private:
  std::uint64_t total_;
  bool on_terminal_;
  std::chrono::steady_clock::time_point start_, last_shown_;
};

}  // namespace sortie::cli
