#pragma once

#include <optional>
#include <string>

#include "host/backend/backend.hpp"
#include "host/campaign/flier.hpp"

namespace sortie {

/// All that flies a study, and what it runs on.
struct Roster {
  Platform platform;
  Fliers fliers;
  std::size_t ranks = 1;
  std::size_t workspace_bytes = 0;  // The most that one mission needs.
};

/// Checks every case, and then chooses this process's back end. Throws InputError for the first
/// case whose keys contradict each other. The study must outlive the roster.
Roster local_roster(const Study& study, const BackendOptions& options);

}  // namespace sortie
