#pragma once

#include <cmath>
#include <optional>

#include "host/base/error.hpp"
#include "host/base/timer.hpp"

namespace sortie {

/// A run's `--max-seconds`, which count from when this is made.
class Deadline {
 public:
  Deadline() = default;
  explicit Deadline(std::optional<double> seconds) : seconds_(seconds.value_or(INFINITY)) {
    if (std::isnan(seconds_) || seconds_ <= 0)
      throw InputError("--max-seconds is {}; give a number above 0", seconds_);
  }

  [[nodiscard]] bool has_passed() const { return timer_.seconds() > seconds_; }

 private:
  double seconds_ = INFINITY;
  Timer timer_;
};

}  // namespace sortie
