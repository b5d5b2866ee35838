#pragma once

// All of a scenario but its routes, which are planned from this.

#include <memory>
#include <span>
#include <vector>

#include "host/missions/area/setting/drift.hpp"
#include "host/missions/area/setting/ground.hpp"
#include "host/missions/area/setting/sensor.hpp"

namespace sortie::area {

struct Fleet {
  int count = 1;
  double speed = 1, delay = 0, turn_radius = 0, navigation_error = 0;
  Polyline starts;    // One for each vehicle, or none.
  double budget = 0;  // The distance that each may fly, which may be infinite.
};

double budget_of(const Settings& scenario, int vehicles);

/// A kernel's scenario, with its tables.
struct Tabulated {
  Scenario scenario;
  Tables tables;
  SharedTables shared;
};

/// Objects that the kernel has drawn and followed.
struct Samples {
  Polyline places;
  std::vector<float> miss_chances{};  // If they are detectable.
  std::vector<float> times{};         // When each is found, or kNever.

  /// A particle has no place before its first position.
  static bool is_known(const Vec& place) { return !place.hasNaN(); }
};

struct SampleRequest {
  int count = 0;
  double seconds = 0;  // At which their places are wanted, from when the vehicles set out.
  bool searches = false;
  std::span<const Vec> starts{};  // In place of the prior.
  std::uint64_t seed = 0, mission = 0;
  bool are_of_one_mission = false;
};

struct Setting {
  explicit Setting(const Settings& scenario);

  /// Times are from the prior's.
  [[nodiscard]] Vec mean_at(double seconds) const;
  [[nodiscard]] bool objects_move() const { return drift.moves() || ground->particles; }
  /// Whether they move apart, and not all as one.
  [[nodiscard]] bool objects_spread() const { return drift.has_leeway() || ground->particles; }
  [[nodiscard]] Samples sample(const Tabulated& search, const SampleRequest& request) const;

  std::shared_ptr<const Ground> ground;
  LateralRangeCurve curve;
  DriftModel drift;
  std::vector<Polyline> waypoints;
  Fleet fleet;
  Tabulated without_routes;
  double arrival = 0;  // From the prior's time, until the first vehicle could be at its mean.
  Region area;         // The given one, or else the prior's box at arrival.

 private:
  [[nodiscard]] Window box_at_arrival() const;
};

}  // namespace sortie::area
