#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "host/campaign/scheduler.hpp"

namespace sortie {

/// All are optional, and all but `warn` are called on the campaign's own thread.
struct Watchers {
  std::function<bool()> should_stop{};
  std::function<void(std::uint64_t flown, std::uint64_t left)> progress{};
  std::function<void(const std::string&)> warn{};
};

struct Campaign {
  const Study& study;
  Shard shard{};
  WriteRecords records{};
  /// Given the groups that have changed, packed: every few seconds, and at the end however it
  /// comes.
  std::function<void(const std::map<std::size_t, std::string>&)> save{};
  Watchers watchers{};
};

struct RunStats {
  std::uint64_t missions = 0, missions_on_gpus = 0;
  double seconds = 0;
  double checkpoint_seconds = 0;  // Spent on checkpoints while flying, mostly beside it.
  Stopwatch stopwatch{};
  bool finished = false;
};

/// Flies what `groups` lack, with a thread for each executor. The sums do not depend on who flew
/// what. The work of an executor that fails goes to the others.
RunStats fly_campaign(const Campaign& campaign, const Executors& executors, PackedGroups& groups);

}  // namespace sortie
