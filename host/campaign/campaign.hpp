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
  /// Given the squads that have changed, packed: every few seconds, and at the end however it
  /// comes.
  std::function<void(const std::map<std::size_t, std::string>&)> save{};
  Watchers watchers{};
};

struct Effort {
  std::uint64_t missions = 0;
  double seconds = 0;
  double checkpoint_seconds = 0;  // Spent on checkpoints while flying, mostly beside it.
  Stopwatch stopwatch{};
  bool finished = false;
};

/// Flies what `squads` lack, with a thread for each flier. The sums do not depend on who flew what.
/// The work of a flier that fails goes to the others.
Effort fly_campaign(const Campaign& campaign, const Fliers& fliers, PackedSquads& squads);

}  // namespace sortie
