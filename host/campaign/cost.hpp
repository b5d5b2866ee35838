#pragma once

#include "host/campaign/executor_pool.hpp"
#include "host/results/shard.hpp"

namespace sortie {

/// What a campaign would cost if no case stopped early.
struct CostForecast {
  double seconds = 0;
  bool is_timed = true;  // Or else a mission took too long to time, and the campaign takes longer.
  double memory_bytes = 0;  // Of the host.
  double record_bytes = 0;  // With --records.
};

/// From a moment's flying of a few of the cases.
CostForecast forecast_cost(const Study& study, const ExecutorPool& pool, Shard shard);

}  // namespace sortie
