#pragma once

#include "host/campaign/executor_pool.hpp"
#include "host/results/shard.hpp"

namespace sortie::cli {

/// Prints a study's cases, the defaults that it leans on, and what it would cost.
void print_dry_run(const Study& study, const ExecutorPool& pool, Shard shard, bool records);

}  // namespace sortie::cli
