#pragma once

// A search keeps its beliefs in 16 bits where those are enough, and in 32 where they are not.

#include "host/missions/search/ground/terrain.hpp"
#include "host/missions/search/sensor_model.hpp"

namespace sortie::search {

class BeliefUnits {
 public:
  explicit BeliefUnits(bool is_coarse) : is_coarse_(is_coarse) {}
  /// The coarsest that leave a scenario's results as they are.
  static BeliefUnits for_scenario(const Settings& scenario, const Terrain& terrain,
                                  const std::array<SensorPair, 2>& sensors);

  [[nodiscard]] bool is_coarse() const { return is_coarse_; }
  [[nodiscard]] float log_odds_per_unit() const {
    return is_coarse_ ? kLogOddsPerUnit<CoarseBelief> : 1;
  }

  [[nodiscard]] std::int32_t nearest(LogOdds log_odds) const {
    return is_coarse_ ? as_belief<CoarseBelief>(log_odds) : log_odds;
  }
  /// The lowest belief that is not below a bound.
  [[nodiscard]] std::int32_t at_least(LogOdds bound) const;

  /// Of one cell, as the kernel has it.
  [[nodiscard]] FixedSum entropy_of(std::int32_t belief) const;

 private:
  bool is_coarse_;
};

const EntropyPieces& entropy_pieces();

}  // namespace sortie::search
