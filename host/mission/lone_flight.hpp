#pragma once

// One mission on the portable team, for host code that steps through it and watches.

#include <vector>

#include "host/mission/plan.hpp"
#include "kernels/cpu/launch.hpp"
#define SORTIE_ISA watched  // Its own copy of the team, whatever flags the host is built with.
#include "kernels/cpu/vector_team.hpp"

namespace sortie {

using WatchedTeam = cpu::watched::VectorTeam;

class LoneFlight {
 public:
  LoneFlight(const Plan& plan, std::uint64_t seed, std::uint64_t mission)
      : workspace_(plan.needs().workspace_bytes),
        metrics_(plan.metrics()),
        curves_(plan.needs().curve_samples),
        batch_{.key = PhiloxKey(seed),
               .first_mission = mission,
               .missions = 1,
               .tables = plan.tables.bytes().data(),
               .metrics = metrics_.data(),
               .curves = curves_.data(),
               .stopwatch = &stopwatch_} {}

  /// To its end, unwatched.
  void fly(const AnyKernel& kernel) { cpu::portable::launch(kernel, batch_, workspace_.data()); }

  template <class Kind>
  Flight flight(const Kind& kind) {
    return flight_of(kind, batch_, 0, workspace_.data());
  }

 private:
  std::vector<std::byte> workspace_;
  std::vector<double> metrics_;
  std::vector<CurveSample> curves_;
  Stopwatch stopwatch_;
  Batch batch_;
};

}  // namespace sortie
