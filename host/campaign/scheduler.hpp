#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "host/campaign/executor.hpp"
#include "host/results/shard.hpp"

namespace sortie {

using WriteRecords = std::function<void(std::size_t case_index, const std::string& rows)>;

/// Decides who flies what, and takes outcomes into the sums in the missions' order, so that all
/// that is ever saved is a group's missions up to its frontier. Its caller provides the threads and
/// the lock.
class Scheduler {
 public:
  struct Assignment {
    std::size_t group = 0;
    Task task;
  };

  /// Carries on from `groups`, and keeps them up to date as of each `changed_groups`.
  Scheduler(const Study& study, Shard shard, std::size_t executors, PackedGroups& groups,
            WriteRecords records);

  /// Nothing while all that is left depends on tasks still in the air.
  std::optional<Assignment> assign(std::size_t executor);
  /// `share_of_pace` is the time that the task took, over the time that it should.
  void complete(std::size_t executor, const Assignment& assignment, Outcome outcome,
                double share_of_pace);
  /// For another executor to take.
  void give_back(Assignment assignment) { returned_.push_back(std::move(assignment)); }

  [[nodiscard]] bool finished() const { return unfinished_.empty() && open_.empty(); }
  /// By this scheduler.
  [[nodiscard]] std::uint64_t missions_flown() const { return flown_; }
  /// If no more cases stop.
  [[nodiscard]] std::uint64_t missions_left() const { return left_ / shard_.count; }

  /// Packs the groups that have changed since the last call, and returns their indices.
  std::set<std::size_t> changed_groups();

 private:
  struct BlockSize {
    std::uint64_t wanted = 1, least = 1;
  };
  struct OpenGroup {
    GroupSums sums;
    std::uint64_t assigned = 0;    // The next mission to hand out.
    std::vector<BlockSize> sizes;  // For each executor.
                                   /// Ahead of the frontier, by first mission.
    std::map<std::uint64_t, std::pair<Task, Outcome>> early{};
  };

  [[nodiscard]] std::uint64_t next_own(std::uint64_t mission) const;
  [[nodiscard]] std::uint64_t left_in(const GroupSums& sums) const;
  void note_stops(std::size_t group, const GroupSums& sums);
  std::optional<Assignment> next_task(std::size_t group, OpenGroup& open, std::size_t executor);
  void take_in(std::size_t group, GroupSums& sums, const Task& task, const Outcome& outcome);

  const Study& study_;
  Shard shard_;
  std::size_t executors_;
  std::vector<ComparisonGroup> groups_;
  PackedGroups& packed_;
  WriteRecords records_;
  Estimator estimator_;

  std::set<std::size_t> unfinished_;  // And not yet open.
  std::map<std::size_t, OpenGroup> open_;
  std::vector<std::size_t> last_group_;  // Of each executor.
  std::set<std::size_t> changed_;
  std::vector<Assignment> returned_;
  std::vector<std::uint64_t> ends_;  // Of each case: where it stopped, or the cap.
  std::uint64_t flown_ = 0, left_ = 0;
  std::size_t early_ = 0;
};

}  // namespace sortie
