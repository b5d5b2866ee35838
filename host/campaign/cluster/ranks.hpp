#pragma once

// Rank 0 runs the campaign, and alone touches any file. Every executor of another rank has a slot,
// in which it is sent tasks and answers with outcomes. Slot 0 is for the study, the order to give
// up the tasks in the air, and the farewell.

#include "host/campaign/cluster/communicator.hpp"
#include "host/campaign/executor_pool.hpp"

namespace sortie {

/// Rank 0's hold on the others. Its end sends them home, so it must outlive their executors.
class Leader {
 public:
  /// `command` has the arguments that all ranks must agree on, by their names.
  Leader(Communicator& communicator, Json command)
      : communicator_(communicator), command_(std::move(command)) {}
  Leader(const Leader&) = delete;
  Leader& operator=(const Leader&) = delete;
  ~Leader();

  /// Adds the other ranks' executors. Throws what any of them threw in getting ready.
  void enlist(const Study& study, ExecutorPool& pool);

 private:
  Communicator& communicator_;
  Json command_;
};

/// What every other rank does, until it is sent home.
void follow(Communicator& communicator, const Json& command, const BackendOptions& options);

}  // namespace sortie
