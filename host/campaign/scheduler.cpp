#include "host/campaign/scheduler.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace sortie {
namespace {

// Where pairing or records need them in memory.
constexpr std::uint64_t kMostRowsInATask = 1 << 17;
constexpr std::size_t kMostEarlyPerExecutor = 4;

}  // namespace

Scheduler::Scheduler(const Study& study, Shard shard, std::size_t executors, PackedGroups& groups,
                     WriteRecords records)
    : study_(study),
      shard_(shard),
      executors_(executors),
      groups_(form_groups(study.design())),
      packed_(groups),
      records_(std::move(records)),
      last_group_(executors, groups_.size()),
      ends_(study.design().cases(), study.missions()) {
  packed_.resize(groups_.size());
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    GroupSums sums = GroupSums::unpack(packed_[group], groups_[group]);
    const std::uint64_t saved =
        std::exchange(sums.frontier, std::max(sums.frontier, next_own(sums.frontier)));
    if (sums.frontier != saved) {
      packed_[group] = sums.pack();
      changed_.insert(group);
    }
    note_stops(group, sums);
    left_ += left_in(sums);
    if (!sums.finished(study)) unfinished_.insert(group);
  }
}

std::uint64_t Scheduler::next_own(std::uint64_t mission) const {
  return std::min(shard_.next_own(mission), study_.missions());
}

std::uint64_t Scheduler::left_in(const GroupSums& sums) const {
  return (study_.missions() - sums.frontier) *
         std::ranges::count(sums.cases, false, &CaseSums::stopped);
}

void Scheduler::note_stops(std::size_t group, const GroupSums& sums) {
  for (std::size_t place = 0; place < sums.cases.size(); ++place) {
    const CaseSums& each = sums.cases[place];
    if (each.stopped) ends_[groups_[group][place]] = stage_end(study_, each.stages.size() - 1);
  }
}

std::optional<Scheduler::Assignment> Scheduler::assign(std::size_t executor) {
  assert(executor < executors_);
  if (!returned_.empty()) {
    Assignment assignment = std::move(returned_.back());
    returned_.pop_back();
    return assignment;
  }
  if (early_ >= kMostEarlyPerExecutor * executors_) return std::nullopt;

  // An executor keeps to a group of its own while there are enough: it has its plans, and knows its
  // pace.
  if (const auto own = open_.find(last_group_[executor]); own != open_.end()) {
    if (auto assignment = next_task(own->first, own->second, executor)) return assignment;
  }
  if (unfinished_.empty()) {
    for (auto& [group, open] : open_) {
      if (auto assignment = next_task(group, open, executor)) return assignment;
    }
    return std::nullopt;
  }
  const std::size_t group = unfinished_.extract(unfinished_.begin()).value();
  OpenGroup& open = open_[group];
  open.sums = GroupSums::unpack(packed_[group], groups_[group]);
  open.assigned = open.sums.frontier;
  open.sizes.resize(executors_);
  return next_task(group, open, executor);
}

std::optional<Scheduler::Assignment> Scheduler::next_task(std::size_t group, OpenGroup& open,
                                                          std::size_t executor) {
  // No mission is handed out beyond a test of `stop` that is still to come. A shard has no tests.
  const std::uint64_t first = open.assigned;
  const bool tests_stop = study_.stop() && shard_.count == 1;
  const std::uint64_t stage = stage_of(study_, tests_stop ? open.sums.frontier : first);
  const std::uint64_t end =
      std::min({stage_end(study_, stage), shard_.block_end(first), study_.missions()});
  if (first >= end) return std::nullopt;

  Task task{.missions = {.first = first}, .cases = {}, .records = static_cast<bool>(records_)};
  std::ranges::copy_if(groups_[group], std::back_inserter(task.cases),
                       [&](std::size_t index) { return ends_[index] > first; });
  const std::size_t baseline = study_.design().baseline_of(task.cases.back());
  if (baseline != task.cases.back() && ends_[baseline] > first) task.baseline = baseline;

  // The last blocks shrink, so that all executors finish together.
  const BlockSize size = open.sizes[executor];
  std::uint64_t count = size.wanted;
  if (unfinished_.empty())
    count = std::min(count, ((tests_stop ? end : study_.missions()) - first) / executors_);
  if (task.baseline || task.records)
    count = std::min(count, kMostRowsInATask / (task.records ? task.cases.size() : 1));
  task.missions.count = std::min(std::max(count, size.least), end - first);
  open.assigned = next_own(first + task.missions.count);
  last_group_[executor] = group;
  return Assignment{.group = group, .task = std::move(task)};
}

void Scheduler::complete(std::size_t executor, const Assignment& assignment, Outcome outcome,
                         double share_of_pace) {
  constexpr double kFastestGrowth = 16;  // A few missions may not be typical.
  const MissionRange missions = assignment.task.missions;
  OpenGroup& open = open_.at(assignment.group);
  const double wanted =
      static_cast<double>(missions.count) / std::max(share_of_pace, 1 / kFastestGrowth);
  open.sizes[executor] = {.wanted = static_cast<std::uint64_t>(wanted),
                          .least = outcome.least_missions};

  open.early[missions.first] = {assignment.task, std::move(outcome)};
  ++early_;
  while (const auto next = open.early.extract(open.sums.frontier)) {
    --early_;
    left_ -= left_in(open.sums);
    take_in(assignment.group, open.sums, next.mapped().first, next.mapped().second);
    left_ += left_in(open.sums);
  }
  if (open.sums.finished(study_)) {
    packed_[assignment.group] = open.sums.pack();
    open_.erase(assignment.group);
  }
}

void Scheduler::take_in(std::size_t group, GroupSums& sums, const Task& task,
                        const Outcome& outcome) {
  assert(task.missions.first == sums.frontier && outcome.sums.size() == task.cases.size());
  // Records go first: if they cannot be written, the sums must not claim them.
  for (std::size_t place = 0; place < outcome.records.size(); ++place)
    records_(task.cases[place], outcome.records[place]);
  const std::size_t stage = stage_of(study_, task.missions.first);
  const std::uint64_t end = task.missions.first + task.missions.count;
  for (std::size_t place = 0; place < task.cases.size(); ++place) {
    CaseSums& each =
        sums.cases[std::ranges::find(groups_[group], task.cases[place]) - groups_[group].begin()];
    each.add(stage, outcome.sums.at(place));
    if (shard_.count == 1 && end == stage_end(study_, stage))
      each.test_stop(study_, task.cases[place], stage, estimator_);
  }
  sums.frontier = next_own(end);
  note_stops(group, sums);
  flown_ += task.missions.count * task.cases.size();
  changed_.insert(group);
}

std::set<std::size_t> Scheduler::changed_groups() {
  for (const auto& [group, open] : open_) {
    if (changed_.contains(group)) packed_[group] = open.sums.pack();
  }
  return std::exchange(changed_, {});
}

}  // namespace sortie
