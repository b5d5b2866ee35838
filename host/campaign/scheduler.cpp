#include "host/campaign/scheduler.hpp"

#include <algorithm>
#include <cassert>
#include <ranges>
#include <utility>

namespace sortie {
namespace {

constexpr std::size_t kMostEarlyPerExecutor = 4;
constexpr std::uint64_t kFastestGrowth = 16;  // Of a task, since a few missions may not be typical.

/// Records are held in memory until their task ends.
std::uint64_t most_with_records(const Task& task) {
  constexpr std::uint64_t kMostRows = 1 << 17;
  return std::max<std::uint64_t>(kMostRows / task.cases.size() / task.round.missions_each, 1);
}

std::size_t trials_of(const GroupSums& sums) {
  return sums.solving ? sums.solving->trials.size() : 0;
}

}  // namespace

Scheduler::Scheduler(const Study& study, Shard shard, std::vector<WorkerTraits> executors,
                     PackedGroups& groups, WriteRecords records)
    : study_(study),
      shard_(study.questions().solve ? Shard() : shard),
      executors_(std::move(executors)),
      groups_(form_groups(study.design())),
      packed_(groups),
      records_(std::move(records)),
      last_group_(executors_.size(), groups_.size()),
      last_wanted_(executors_.size()),
      ends_(study.design().cases(), UINT64_MAX) {
  packed_.resize(groups_.size());
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    if (study.questions().solve && !shard.solves(group)) continue;
    GroupSums sums = GroupSums::unpack(packed_[group], groups_[group]);
    const std::uint64_t saved = std::exchange(
        sums.frontier, std::max(sums.frontier, next_own(sums.frontier, sums.round(study))));
    if (sums.frontier != saved) {
      packed_[group] = sums.pack();
      changed_.insert(group);
    }
    note_stops(group, sums);
    left_ += left_in(sums);
    if (!sums.finished(study)) unfinished_.insert(group);
  }
}

std::uint64_t Scheduler::next_own(std::uint64_t mission, const Round& round) const {
  return std::min(shard_.next_own(mission), round.units);
}

std::uint64_t Scheduler::left_in(const GroupSums& sums) const {
  const Round round = sums.round(study_);
  return (round.units - sums.frontier) * round.missions_each *
         std::ranges::count(sums.cases, false, &CaseSums::stopped);
}

void Scheduler::note_stops(std::size_t group, const GroupSums& sums) {
  for (std::size_t place = 0; place < sums.cases.size(); ++place) {
    const CaseSums& each = sums.cases[place];
    if (each.stopped) ends_[groups_[group][place]] = stage_end(study_, each.stages.size() - 1);
  }
}

std::uint64_t Scheduler::least_for(std::size_t executor, const Task& task) const {
  const std::uint64_t least =
      (executors_[executor].least_missions + task.cases.size() - 1) / task.cases.size();
  return task.records ? std::min(least, most_with_records(task)) : least;
}

/// This shard's missions from `first` on, by stage.
std::vector<Missions> Scheduler::own_missions(std::uint64_t first, const Round& round) const {
  const std::uint64_t end = round.units;
  std::vector<Missions> parts;
  for (std::uint64_t part_end = 0; first < end;) {
    if (first >= part_end) {
      parts.emplace_back();
      part_end = stage_end(study_, stage_of(study_, first));
    }
    const std::uint64_t range_end = std::min({part_end, shard_.block_end(first), end});
    parts.back().push_back({.first = first, .count = range_end - first});
    first = next_own(range_end, round);
  }
  return parts;
}

std::optional<Scheduler::Assignment> Scheduler::assign(std::size_t executor) {
  assert(executor < executors_.size());
  if (any_given_back_) {
    if (auto piece =
            piece_of_a_task(executor, [](const Relay& relay) { return relay.is_given_up(); }))
      return piece;
  }
  if (auto assignment = new_task(executor)) return assignment;
  return piece_of_a_task(
      executor, [&](const Relay& relay) { return relay.on_gpu() != executors_[executor].is_gpu; });
}

template <class IsOpen>
std::optional<Scheduler::Assignment> Scheduler::piece_of_a_task(std::size_t executor,
                                                                const IsOpen& is_open) {
  for (auto& [group, open] : open_) {
    for (auto& [first, relay] : open.in_the_air) {
      const Task& untaken = relay.untaken();
      if (untaken.parts.empty() || !is_open(relay)) continue;
      // The pieces shrink, so that all who help finish together.
      const std::uint64_t count =
          std::min(open.wanted[executor], count_of(untaken.parts) / executors_.size());
      return Assignment{.group = group,
                        .task = relay.take_piece(std::max(count, least_for(executor, untaken))),
                        .trial = trials_of(open.sums),
                        .piece_of = first};
    }
  }
  return std::nullopt;
}

std::optional<Scheduler::Assignment> Scheduler::new_task(std::size_t executor) {
  if (early_ >= kMostEarlyPerExecutor * executors_.size()) return std::nullopt;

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
  if (study_.questions().solve && !open.sums.solving) {
    left_ -= left_in(open.sums);
    open.sums.solving = Solving::begin(study_);
    left_ += left_in(open.sums);
  }
  begin_round(open);
  // Its cases are likely to be as quick as the last group's.
  open.wanted[executor] = std::max<std::uint64_t>(last_wanted_[executor] / kFastestGrowth, 1);
  return next_task(group, open, executor);
}

void Scheduler::begin_round(OpenGroup& open) {
  open.round = open.sums.round(study_);
  open.assigned = open.sums.frontier;
  open.wanted.assign(executors_.size(), 1);
  open.in_the_air.clear();
}

std::optional<Scheduler::Assignment> Scheduler::next_task(std::size_t group, OpenGroup& open,
                                                          std::size_t executor) {
  // No task begins beyond a test of `stop` that is still to come, and one goes past the test only
  // to keep all of its executor busy. A shard has no tests.
  const std::uint64_t first = open.assigned;
  const std::uint64_t surely_needed =
      study_.stop() && shard_.count == 1
          ? std::min(stage_end(study_, stage_of(study_, open.sums.frontier)), open.round.units)
          : open.round.units;
  if (first >= surely_needed) return std::nullopt;

  Task task{.round = open.round,
            .parts = {},
            .cases = {},
            .records = records_ && open.round.aim == Round::Aim::kResults};
  std::ranges::copy_if(groups_[group], std::back_inserter(task.cases),
                       [&](std::size_t index) { return ends_[index] > first; });
  const std::size_t baseline = study_.design().baseline_of(task.cases.back());
  if (baseline != task.cases.back() && ends_[baseline] > first) task.baseline = baseline;

  // The last blocks shrink, so that all executors finish together.
  const std::uint64_t needed = (surely_needed - first) / shard_.count;
  std::uint64_t count =
      std::min(open.wanted[executor], unfinished_.empty() ? needed / executors_.size() : needed);
  if (task.records) count = std::min(count, most_with_records(task));
  const std::uint64_t least = least_for(executor, task);
  count = std::max(count, least);
  std::vector<Missions> rest = own_missions(first, open.round);
  if (count_of(rest) < count + least / 2) count += least / 2;  // So few would not be worth a task.
  task.parts = take_first(rest, count);

  open.assigned = next_own(task.parts.back().back().end(), open.round);
  open.in_the_air.try_emplace(first, task, executors_[executor].is_gpu);
  last_group_[executor] = group;
  return Assignment{.group = group, .task = std::move(task), .trial = trials_of(open.sums)};
}

Relay* Scheduler::relay_of(const Assignment& assignment) {
  const auto open = open_.find(assignment.group);
  if (open == open_.end() || trials_of(open->second.sums) != assignment.trial) return nullptr;
  const auto relay = open->second.in_the_air.find(assignment.whole_task());
  return relay == open->second.in_the_air.end() ? nullptr : &relay->second;
}

void Scheduler::give_back(const Assignment& assignment) {
  Relay* const relay = relay_of(assignment);
  if (relay == nullptr) return;
  assignment.piece_of ? relay->give_back(assignment.task) : relay->give_up();
  any_given_back_ = true;
}

void Scheduler::complete(std::size_t executor, const Assignment& assignment, Outcome outcome,
                         double share_of_pace) {
  Relay* const relay = relay_of(assignment);
  if (relay == nullptr) return;  // Others were quicker, or the group has stopped.
  const Task& task = assignment.task;
  OpenGroup& open = open_.at(assignment.group);
  const std::uint64_t count = count_of(task.parts);
  constexpr double kLeastShare = 1e-6;  // A clock may not have moved at all.
  last_wanted_[executor] =
      static_cast<std::uint64_t>(static_cast<double>(count) / std::max(share_of_pace, kLeastShare));
  open.wanted[executor] = std::min(last_wanted_[executor], kFastestGrowth * count);

  std::vector<FlownPart> parts;
  for (auto [missions, part] : std::views::zip(task.parts, outcome.parts))
    parts.emplace_back(missions, task.cases, task.baseline, std::move(part),
                       executors_[executor].is_gpu);
  if (assignment.piece_of) parts = relay->complete(std::move(parts));
  if (parts.empty()) return;
  open.in_the_air.erase(assignment.whole_task());
  early_ += parts.size();
  for (FlownPart& part : parts) open.early.emplace(part.missions.front().first, std::move(part));
  advance_frontier(assignment.group, open);
}

void Scheduler::advance_frontier(std::size_t group, OpenGroup& open) {
  while (!open.sums.finished(study_)) {
    const auto next = open.early.extract(open.sums.frontier);
    if (!next) return;
    --early_;
    left_ -= left_in(open.sums);
    take_in(group, open, next.mapped());
    if (open.sums.solving && !open.sums.solving->solution && open.sums.has_ended_round(study_))
      move_solve_on(group, open);
    left_ += left_in(open.sums);
  }
  early_ -= open.early.size();
  packed_[group] = open.sums.pack();
  open_.erase(group);
}

void Scheduler::move_solve_on(std::size_t group, OpenGroup& open) {
  GroupSums& sums = open.sums;
  if (!sums.solving.value().move_on(study_, groups_[group].front(), sums.cases.front().total(),
                                    static_cast<bool>(records_)))
    return;
  sums.frontier = 0;
  sums.cases.front() = {};
  begin_round(open);
}

void Scheduler::take_in(std::size_t group, OpenGroup& open, FlownPart& part) {
  GroupSums& sums = open.sums;
  const std::uint64_t first = part.missions.front().first;
  const std::uint64_t end = part.missions.back().end();
  assert(first == sums.frontier && part.outcome.sums.size() == part.cases.size());
  // A task may have gone on past the stop of a case, or of the baseline.
  const auto flying =
      std::views::iota(0UZ, part.cases.size()) |
      std::views::filter([&](std::size_t place) { return ends_[part.cases[place]] > first; }) |
      std::ranges::to<std::vector>();
  const bool is_paired = part.baseline && ends_[*part.baseline] > first;

  // Records go first: if they cannot be written, the sums must not claim them.
  for (const std::size_t place : flying) {
    if (!part.outcome.records.empty()) records_(part.cases[place], part.outcome.records.at(place));
  }
  const std::size_t stage = stage_of(study_, first);
  for (const std::size_t place : flying) {
    CaseSums& each =
        sums.cases[std::ranges::find(groups_[group], part.cases[place]) - groups_[group].begin()];
    Sums& flown = part.outcome.sums[place];
    if (!is_paired) flown.differences.clear();
    if (!is_paired && flown.sampled) flown.sampled->differences.clear();
    each.add(stage, std::move(flown));
    if (shard_.count == 1 && end == stage_end(study_, stage))
      each.test_stop(study_, part.cases[place], stage, estimator_);
  }
  sums.frontier = next_own(end, open.round);
  note_stops(group, sums);
  const std::uint64_t flown = count_of(part.missions) * flying.size() * open.round.missions_each;
  flown_ += flown;
  if (part.on_gpu) flown_on_gpus_ += flown;
  changed_.insert(group);
}

std::set<std::size_t> Scheduler::changed_groups() {
  for (const auto& [group, open] : open_) {
    if (changed_.contains(group)) packed_[group] = open.sums.pack();
  }
  return std::exchange(changed_, {});
}

}  // namespace sortie
