#pragma once

// For a mission of your own. docs/tutorials/own-mission.md shows how one is written and built.

#include <concepts>
#include <cstdint>

#include "host/base/error.hpp"
#include "host/model/kind.hpp"
#include "kernels/core/special.hpp"

namespace sortie {

/// One mission's random numbers. They are the same on every processor, and in every case of a
/// study, so cases are compared on the same luck.
class Random {
 public:
  SORTIE_INLINE explicit Random(const Draws& draws, std::uint32_t stream = 0)
      : draws_(draws), stream_(stream) {}

  /// Another sequence, which has streams of its own. Give each source of chance one, and it stays
  /// in step between cases however much the others draw.
  [[nodiscard]] SORTIE_INLINE Random stream(std::uint32_t number) const {
    constexpr std::uint32_t kGoldenRatio = 0x9E3779B1;  // Its small multiples lie far apart.
    return Random(draws_, stream_ * kGoldenRatio + number + 1);
  }

  /// Above 0 and below 1.
  SORTIE_INLINE double uniform() {
    if (drawn_ % 2 == 0) words_ = draws_.block(Purpose::kOfUser, drawn_ / 2, stream_);
    const bool is_first = drawn_++ % 2 == 0;
    const std::uint64_t bits = std::uint64_t{is_first ? words_.a : words_.c} << 20 |
                               (is_first ? words_.b : words_.d) >> 12;
    return (static_cast<double>(bits) + 0.5) * 0x1p-52;
  }
  SORTIE_INLINE bool happens(double chance) { return uniform() < chance; }
  SORTIE_INLINE double exponential(double mean) { return -mean * math::log(uniform()); }
  SORTIE_INLINE double normal(double mean, double sd) {
    const double radius = square_root(exponential(2));
    return mean + sd * radius * math::cos_sin(2 * math::kPi * uniform()).cos;
  }

 private:
  Draws draws_;
  std::uint32_t stream_;
  std::int64_t drawn_ = 0;
  PhiloxBlock<std::uint32_t> words_{};
};

/// A mission that is plain code for one thread. It is copied to a GPU, so it holds only numbers.
template <class Mission>
concept OwnMission =
    std::is_trivially_copyable_v<Mission> && std::constructible_from<Mission, const Settings&> &&
    requires(const Mission& mission, Random random, MetricRow<typename Mission::Metric> row) {
      { Mission::describe() } -> std::same_as<MissionKind>;
      mission.fly(random, row);
    };

/// Flies such missions side by side, one on each thread of a GPU.
template <OwnMission Mission>
struct KernelOf {
  using Metric = Mission::Metric;
  struct State {};
  static constexpr int kMissionsPerItem = 128;

  Mission mission;

  [[nodiscard]] SORTIE_INLINE static Needs needs() { return {}; }

  template <LaneTeam Team>
  SORTIE_TEAM_FN bool advance(const Team& team, const WorkItem& item, State& /*state*/) const {
    team.for_each_index(item.missions, [&](int index) SORTIE_LAMBDA {
      const MetricRow<Metric> row(item, index);
      for (int metric = 0; metric < static_cast<int>(Metric::kCount); ++metric)
        row.set(static_cast<Metric>(metric), double{kAbsent});
      mission.fly(Random(Draws(*item.key, item.first_mission + index)), row);
    });
    return true;
  }
};

template <OwnMission Mission>
const MissionKind& kind_of() {
  static const MissionKind kind = [] {
    MissionKind described = Mission::describe();
    described.prepare = [](const Settings& scenario) {
      return Plan{KernelOf<Mission>{Mission(scenario)}};
    };
    if (described.metrics.size() != kMetricCount<KernelOf<Mission>>)
      throw std::logic_error("describe() must list each metric of the enum, once");
    return described;
  }();
  return kind;
}

}  // namespace sortie
