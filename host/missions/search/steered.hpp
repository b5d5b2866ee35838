#pragma once

// Searches that a user's own planner steers, a batch at a time.

#include <functional>
#include <memory>

#include "host/backend/resident.hpp"
#include "host/config/settings.hpp"
#include "host/model/planner.hpp"
#include "kernels/missions/search/fleet/steered.hpp"

namespace sortie::search {

/// What hands its arrays on should hold it by `shared_from_this`.
class SteeredMissions : public std::enable_shared_from_this<SteeredMissions> {
 public:
  struct Options {
    std::uint32_t missions = 1;
    cpu::Isa isa = instruction_set("").isa;
    std::shared_ptr<Gpu> gpu{};  // The arrays are then in its memory.
    bool restarts = false;       // A mission that is done gives way to a new one.
    bool shows_every_step = false;
    Rewards rewards{};
  };

  /// `plan` is that of a scenario with a planner.
  SteeredMissions(const Plan& plan, Point first_centre, const Options& options);

  /// Flies each mission up to its first orders.
  void begin(const PhiloxKey& key, std::uint64_t first_mission);
  /// Flies each by the orders in the arrays, until it needs the next.
  void step(bool has_float_targets = false);
  /// On the CPU: to the end of all. `after_launch` may be empty.
  void fly(const Steering& steering, const std::function<void()>& after_launch);

  [[nodiscard]] std::size_t size() const { return missions_; }
  [[nodiscard]] const Params& params() const { return params_; }
  [[nodiscard]] const SteeredBatch& batch() const { return batch_; }
  [[nodiscard]] ResidentBatch& memory() const { return *resident_; }
  [[nodiscard]] bool is_on_gpu() const { return is_on_gpu_; }

 private:
  [[nodiscard]] AnyKernel kernel() const;

  Params params_;
  bool is_coarse_, is_on_gpu_;
  std::uint32_t missions_;
  SteeredBatch batch_;
  Plan plan_;
  std::unique_ptr<ResidentBatch> resident_;
  PhiloxKey key_;
};

/// Of the south-west cell, in metres.
Point first_centre_of(const Settings& scenario);

/// Makes a plan ask `planner` for its orders.
void steer_by(const Planner& planner, Point first_centre, Plan& plan);

}  // namespace sortie::search
