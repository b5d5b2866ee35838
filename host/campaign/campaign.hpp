#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "host/backend/worker.hpp"

namespace sortie {

/// Takes every mission's metrics.
class RecordSink {
 public:
  virtual ~RecordSink() = default;

  /// Called from many threads at once, for rows that start at mission `first`.
  [[nodiscard]] virtual std::string format(std::uint64_t first,
                                           std::span<const double> rows) const = 0;
  /// Called with what `format` gave, one call at a time and in the missions' order.
  virtual void write(const std::string& text) = 0;
};

struct Campaign {
  std::uint64_t seed = 0;
  MissionRange missions;
  RecordSink* records = nullptr;
  /// Told how many missions have been flown, one call at a time.
  std::function<void(std::uint64_t)> progress{};
};

/// Flies a campaign, with a thread for each worker. The result does not depend on who flew what.
Tally fly_campaign(const Campaign& campaign, const Plan& plan, const Workers& workers);

}  // namespace sortie
