#pragma once

// What a worker is asked to fly, and what it gives back.

#include <cstdint>
#include <exception>
#include <functional>
#include <vector>

#include "host/model/plan.hpp"
#include "host/stats/sums.hpp"

namespace sortie {

struct MissionRange {
  std::uint64_t first = 0;
  std::uint64_t count = 0;

  [[nodiscard]] std::uint64_t end() const { return first + count; }
};

/// Missions that are summed together, in ascending order. A shard's have gaps.
using Missions = std::vector<MissionRange>;

std::uint64_t count_of(const Missions& missions);
std::uint64_t count_of(const std::vector<Missions>& parts);

/// Takes the first `count` missions off some parts, or all if there are fewer, and returns them in
/// parts as they were.
std::vector<Missions> take_first(std::vector<Missions>& parts, std::uint64_t count);

/// Asked between slices of work, which last a small part of a second. It may be empty.
using ShouldStop = std::function<bool()>;

/// Missions were given up in the air, since `ShouldStop` said so.
struct Abandoned : std::exception {};

/// The same missions of one or more cases of one kind.
struct Job {
  struct Case {
    const Plan* plan;
    std::size_t index = 0;  // In its study.
  };

  std::uint64_t seed = 0;
  std::vector<Case> cases;
  std::vector<Missions> parts;  // None is empty.
  bool is_paired = false;       // The first case is the baseline of the others.
  std::uint64_t kept_rows = 0;  // How many of the first missions' metrics are wanted one by one.
  ShouldStop should_stop{};

  static Job of(const Plan& plan, std::uint64_t seed, MissionRange missions) {
    return {.seed = seed, .cases = {{.plan = &plan}}, .parts = {{missions}}};
  }

  [[nodiscard]] std::size_t metrics() const { return cases.front().plan->metrics(); }
  void abandon_if_told() const {
    if (should_stop && should_stop()) throw Abandoned();
  }
};

struct JobResult {
  struct Case {
    std::vector<Sums> parts;
    std::vector<double> rows{};  // The metrics of each kept mission.
  };

  std::vector<Case> cases;
  Stopwatch stopwatch{};  // Only a kind that fits anything runs it.

  /// With no mission in it yet.
  explicit JobResult(const Job& job);
};

}  // namespace sortie
