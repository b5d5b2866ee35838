#pragma once

// Rank 0 runs the campaign, and alone touches any file. Every flier of another rank has a slot, in
// which it is sent tasks and answers with outcomes. Slot 0 is for the study, the order to give up
// the tasks in the air, and the farewell.

#include "host/campaign/cluster/post.hpp"
#include "host/campaign/roster.hpp"

namespace sortie {

/// Rank 0's hold on the others. Its end sends them home, so it must outlive their fliers.
class Leader {
 public:
  /// `command` has the arguments that all ranks must agree on, by their names.
  Leader(Post& post, Json command) : post_(post), command_(std::move(command)) {}
  Leader(const Leader&) = delete;
  Leader& operator=(const Leader&) = delete;
  ~Leader();

  /// Adds the other ranks' fliers. Throws what any of them threw in getting ready.
  void enlist(const Study& study, Roster& roster);

 private:
  Post& post_;
  Json command_;
};

/// What every other rank does, until it is sent home.
void follow(Post& post, const Json& command, const BackendOptions& options);

}  // namespace sortie
