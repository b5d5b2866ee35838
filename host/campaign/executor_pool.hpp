#pragma once

#include <optional>
#include <string>
#include <vector>

#include "host/backend/backend.hpp"
#include "host/campaign/executor.hpp"

namespace sortie {

/// The memory that a case takes while it is flown.
struct CaseMemory {
  std::size_t workspace_bytes = 0, table_bytes = 0, shared_bytes = 0, shared_id = 0;
  int curve_samples = 0;
  bool is_touched_as_needed = false;  // Each mission may touch another part of the workspace.
};

/// All that flies a study, and what it runs on.
struct ExecutorPool {
  Platform platform;
  Executors executors;
  std::size_t ranks = 1;
  std::size_t local_executors = 0;   // The first so many are in this process.
  std::vector<CaseMemory> memory{};  // Of each case.
};

/// Checks every case, and then chooses this process's back end. Throws InputError for the first
/// case whose keys contradict each other, or for a key with no effect. The study must outlive the
/// pool.
ExecutorPool local_pool(const Study& study, BackendOptions options);

}  // namespace sortie
