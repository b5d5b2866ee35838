#pragma once

// The search mission as a plain float64 transcription of the paper: probabilities rather than
// log-odds, no tables, and whole-world scans. It shares only its random draws with the kernels, so
// the two can be compared mission by mission.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "host/config/settings.hpp"

namespace sortie::testing {

struct ReferenceOutcome {
  std::map<std::string, double> metrics;
  std::vector<std::vector<double>> curves;  // The five curves' values after each step, from step 0.
  bool rounding_decided =
      false;  // From between centres, it saw a cell exactly at the sensor's range.
};

/// The kernels round the vehicle's place, and read a sensor from bins of the distance. To fly their
/// very missions, the reference must do so too.
enum class Distances : std::uint8_t { kExact, kAsTabulated };

ReferenceOutcome fly_reference(const Settings& scenario, std::uint64_t seed, std::uint64_t mission,
                               Distances distances);

}  // namespace sortie::testing
