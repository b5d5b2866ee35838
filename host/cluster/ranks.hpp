#pragma once

// Rank 0 runs the campaign, and alone touches any file. Every flier of another rank has a slot, in
// which it is sent tasks and answers with outcomes. Slot 0 is for the study, and for the farewell.

#include "host/campaign/roster.hpp"
#include "host/cluster/post.hpp"

namespace sortie {

/// Rank 0's hold on the others. Its end sends them home, so it must outlive their fliers.
class Leader {
 public:
  explicit Leader(Post& post) : post_(post) {}
  Leader(const Leader&) = delete;
  Leader& operator=(const Leader&) = delete;
  ~Leader();

  /// Adds the other ranks' fliers. Throws what any of them threw in getting ready.
  void enlist(const Study& study, Roster& roster);

 private:
  Post& post_;
};

/// What every other rank does, until it is sent home.
void follow(Post& post, const BackendOptions& options);

}  // namespace sortie
