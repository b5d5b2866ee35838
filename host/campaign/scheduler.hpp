#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "host/campaign/relay.hpp"
#include "host/results/shard.hpp"

namespace sortie {

using WriteRecords = std::function<void(std::size_t case_index, const std::string& rows)>;

/// Decides who flies what, and takes outcomes into the sums in the missions' order, so that all
/// that is ever saved is a group's missions up to its frontier. Its caller provides the threads and
/// the lock. Under `uncertain`, what it deals out as missions are sample points.
class Scheduler {
 public:
  struct Assignment {
    std::size_t group = 0;
    Task task;
    std::size_t trial = 0;  // Of its group's `solve`.
    /// The first mission of the task that this one is a piece of, if it is.
    std::optional<std::uint64_t> piece_of{};

    [[nodiscard]] std::uint64_t whole_task() const {
      return piece_of.value_or(task.parts.front().front().first);
    }
  };

  /// Carries on from `groups`, and keeps them up to date as of each `changed_groups`.
  Scheduler(const Study& study, Shard shard, std::vector<WorkerTraits> executors,
            PackedGroups& groups, WriteRecords records);

  /// Nothing while all that is left depends on tasks still in the air.
  std::optional<Assignment> assign(std::size_t executor);
  /// `share_of_pace` is the time that the task took, over the time that it should.
  void complete(std::size_t executor, const Assignment& assignment, Outcome outcome,
                double share_of_pace);
  /// For other executors to take.
  void give_back(const Assignment& assignment);

  [[nodiscard]] bool finished() const { return unfinished_.empty() && open_.empty(); }
  /// By this scheduler, in all and on GPUs.
  [[nodiscard]] std::uint64_t missions_flown() const { return flown_; }
  [[nodiscard]] std::uint64_t missions_flown_on_gpus() const { return flown_on_gpus_; }
  /// If no more cases stop.
  [[nodiscard]] std::uint64_t missions_left() const { return left_ / shard_.count; }

  /// Packs the groups that have changed since the last call, and returns their indices.
  std::set<std::size_t> changed_groups();

 private:
  struct OpenGroup {
    GroupSums sums;
    Round round;
    std::uint64_t assigned = 0;         // The next mission to hand out.
    std::vector<std::uint64_t> wanted;  // How many missions suit each executor's pace.
    // Both are by first mission.
    std::map<std::uint64_t, Relay> in_the_air{};
    std::map<std::uint64_t, FlownPart> early{};  // Ahead of the frontier.
  };

  [[nodiscard]] std::uint64_t next_own(std::uint64_t mission, const Round& round) const;
  [[nodiscard]] std::uint64_t left_in(const GroupSums& sums) const;
  [[nodiscard]] std::uint64_t least_for(std::size_t executor, const Task& task) const;
  [[nodiscard]] std::vector<Missions> own_missions(std::uint64_t first, const Round& round) const;
  void note_stops(std::size_t group, const GroupSums& sums);
  std::optional<Assignment> new_task(std::size_t executor);
  std::optional<Assignment> next_task(std::size_t group, OpenGroup& open, std::size_t executor);
  template <class IsOpen>
  std::optional<Assignment> piece_of_a_task(std::size_t executor, const IsOpen& is_open);
  /// Null if the task is no longer in the air.
  Relay* relay_of(const Assignment& assignment);
  void advance_frontier(std::size_t group, OpenGroup& open);
  void take_in(std::size_t group, OpenGroup& open, FlownPart& part);
  void begin_round(OpenGroup& open);
  void move_solve_on(std::size_t group, OpenGroup& open);

  const Study& study_;
  Shard shard_;
  std::vector<WorkerTraits> executors_;
  std::vector<ComparisonGroup> groups_;
  PackedGroups& packed_;
  WriteRecords records_;
  Estimator estimator_;

  std::set<std::size_t> unfinished_;  // And not yet open.
  std::map<std::size_t, OpenGroup> open_;
  // Of each executor.
  std::vector<std::size_t> last_group_;
  std::vector<std::uint64_t>
      last_wanted_;  // The missions that would fill a task, at its last rate.
  std::set<std::size_t> changed_;
  std::vector<std::uint64_t> ends_;  // Of each case: where it stopped, if it has.
  std::uint64_t flown_ = 0, flown_on_gpus_ = 0, left_ = 0;
  std::size_t early_ = 0;
  bool any_given_back_ = false;
};

}  // namespace sortie
