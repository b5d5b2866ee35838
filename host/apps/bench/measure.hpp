#pragma once

#include <vector>

#include "host/backend/worker.hpp"

namespace sortie::bench {

struct Measurement {
  std::vector<double>
      rates;    // Missions a second of all workers together, in each round, ascending.
  Tally tally;  // Of all the missions that were timed.

  [[nodiscard]] double median() const {
    return (rates[(rates.size() - 1) / 2] + rates[rates.size() / 2]) / 2;
  }
};

/// The steady state, with all workers flying at once for about `seconds`. Every round flies the
/// same missions, so their spread is the machine's.
Measurement measure(const Workers& workers, const Plan& plan, double seconds);

}  // namespace sortie::bench
