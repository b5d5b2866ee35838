#include "host/campaign/scheduler.hpp"

#include <algorithm>
#include <utility>

namespace sortie {
namespace {

// Where pairing or records need them in memory.
constexpr std::uint64_t kMostRowsInATask = 1 << 17;
constexpr std::size_t kMostEarlyPerFlier = 4;

}  // namespace

Scheduler::Scheduler(const Study& study, Shard shard, std::size_t fliers, PackedSquads& squads,
                     WriteRecords records)
    : study_(study),
      shard_(shard),
      fliers_(fliers),
      squads_(form_squads(study.design())),
      packed_(squads),
      records_(std::move(records)),
      last_squad_(fliers, squads_.size()),
      ends_(study.design().cases(), study.missions()) {
  packed_.resize(squads_.size());
  for (std::size_t squad = 0; squad < squads_.size(); ++squad) {
    SquadSums sums = SquadSums::unpack(packed_[squad], squads_[squad]);
    const std::uint64_t saved =
        std::exchange(sums.frontier, std::max(sums.frontier, next_own(sums.frontier)));
    if (sums.frontier != saved) {
      packed_[squad] = sums.pack();
      changed_.insert(squad);
    }
    note_stops(squad, sums);
    left_ += left_in(sums);
    if (!sums.finished(study)) unfinished_.insert(squad);
  }
}

std::uint64_t Scheduler::next_own(std::uint64_t mission) const {
  return std::min(shard_.next_own(mission), study_.missions());
}

std::uint64_t Scheduler::left_in(const SquadSums& sums) const {
  return (study_.missions() - sums.frontier) *
         std::ranges::count(sums.cases, false, &CaseSums::stopped);
}

void Scheduler::note_stops(std::size_t squad, const SquadSums& sums) {
  for (std::size_t place = 0; place < sums.cases.size(); ++place) {
    const CaseSums& each = sums.cases[place];
    if (each.stopped) ends_[squads_[squad][place]] = leg_end(study_, each.legs.size() - 1);
  }
}

std::optional<Scheduler::Assignment> Scheduler::assign(std::size_t flier) {
  if (!returned_.empty()) {
    Assignment assignment = std::move(returned_.back());
    returned_.pop_back();
    return assignment;
  }
  if (early_ >= kMostEarlyPerFlier * fliers_) return std::nullopt;

  // A flier keeps to a squad of its own while there are enough: it has its plans, and knows its
  // pace.
  if (const auto own = open_.find(last_squad_[flier]); own != open_.end()) {
    if (auto assignment = next_task(own->first, own->second, flier)) return assignment;
  }
  if (unfinished_.empty()) {
    for (auto& [squad, open] : open_) {
      if (auto assignment = next_task(squad, open, flier)) return assignment;
    }
    return std::nullopt;
  }
  const std::size_t squad = unfinished_.extract(unfinished_.begin()).value();
  OpenSquad& open = open_[squad];
  open.sums = SquadSums::unpack(packed_[squad], squads_[squad]);
  open.assigned = open.sums.frontier;
  open.sizes.resize(fliers_);
  return next_task(squad, open, flier);
}

std::optional<Scheduler::Assignment> Scheduler::next_task(std::size_t squad, OpenSquad& open,
                                                          std::size_t flier) {
  // No mission is handed out beyond a test of `stop` that is still to come. A shard has no tests.
  const std::uint64_t first = open.assigned;
  const bool tests_stop = study_.stop() && shard_.count == 1;
  const std::uint64_t leg = leg_of(study_, tests_stop ? open.sums.frontier : first);
  const std::uint64_t end =
      std::min({leg_end(study_, leg), shard_.block_end(first), study_.missions()});
  if (first >= end) return std::nullopt;

  Task task{.missions = {.first = first}, .cases = {}, .records = static_cast<bool>(records_)};
  std::ranges::copy_if(squads_[squad], std::back_inserter(task.cases),
                       [&](std::size_t index) { return ends_[index] > first; });
  const std::size_t baseline = study_.design().baseline_of(task.cases.back());
  if (baseline != task.cases.back() && ends_[baseline] > first) task.baseline = baseline;

  // The last blocks shrink, so that all fliers finish together.
  const BlockSize size = open.sizes[flier];
  std::uint64_t count = size.wanted;
  if (unfinished_.empty())
    count = std::min(count, ((tests_stop ? end : study_.missions()) - first) / fliers_);
  if (task.baseline || task.records)
    count = std::min(count, kMostRowsInATask / (task.records ? task.cases.size() : 1));
  task.missions.count = std::min(std::max(count, size.least), end - first);
  open.assigned = next_own(first + task.missions.count);
  last_squad_[flier] = squad;
  return Assignment{.squad = squad, .task = std::move(task)};
}

void Scheduler::complete(std::size_t flier, const Assignment& assignment, Outcome outcome,
                         double share_of_pace) {
  constexpr double kFastestGrowth = 16;  // A few missions may not be typical.
  const MissionRange missions = assignment.task.missions;
  OpenSquad& open = open_.at(assignment.squad);
  const double wanted =
      static_cast<double>(missions.count) / std::max(share_of_pace, 1 / kFastestGrowth);
  open.sizes[flier] = {.wanted = static_cast<std::uint64_t>(wanted),
                       .least = outcome.least_missions};

  open.early[missions.first] = {assignment.task, std::move(outcome)};
  ++early_;
  while (const auto next = open.early.extract(open.sums.frontier)) {
    --early_;
    left_ -= left_in(open.sums);
    take_in(assignment.squad, open.sums, next.mapped().first, next.mapped().second);
    left_ += left_in(open.sums);
  }
  if (open.sums.finished(study_)) {
    packed_[assignment.squad] = open.sums.pack();
    open_.erase(assignment.squad);
  }
}

void Scheduler::take_in(std::size_t squad, SquadSums& sums, const Task& task,
                        const Outcome& outcome) {
  // Records go first: if they cannot be written, the sums must not claim them.
  for (std::size_t place = 0; place < outcome.records.size(); ++place)
    records_(task.cases[place], outcome.records[place]);
  const std::size_t leg = leg_of(study_, task.missions.first);
  const std::uint64_t end = task.missions.first + task.missions.count;
  for (std::size_t place = 0; place < task.cases.size(); ++place) {
    CaseSums& each =
        sums.cases[std::ranges::find(squads_[squad], task.cases[place]) - squads_[squad].begin()];
    each.add(leg, outcome.sums.at(place));
    if (shard_.count == 1 && end == leg_end(study_, leg))
      each.test_stop(study_, task.cases[place], leg, estimator_);
  }
  sums.frontier = next_own(end);
  note_stops(squad, sums);
  flown_ += task.missions.count * task.cases.size();
  changed_.insert(squad);
}

std::set<std::size_t> Scheduler::changed_squads() {
  for (const auto& [squad, open] : open_) {
    if (changed_.contains(squad)) packed_[squad] = open.sums.pack();
  }
  return std::exchange(changed_, {});
}

}  // namespace sortie
