#pragma once

#include <cstdint>
#include <optional>

#include "host/base/timer.hpp"

namespace sortie::cli {

/// A bar with the rate and the time left, on standard error if that is a terminal. It ends erased.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { erase(); }

  void show(std::uint64_t flown, std::uint64_t left);
  void erase();

 private:
  std::optional<Timer> since_first_;
  std::uint64_t flown_at_first_ = 0;
  bool shown_ = false;
};

}  // namespace sortie::cli
