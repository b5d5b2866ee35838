#include "host/campaign/campaign.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <ranges>
#include <set>
#include <thread>

#include "host/backend/self_check.hpp"
#include "host/base/error.hpp"
#include "host/base/timer.hpp"

namespace sortie {
namespace {

/// The threads around a Scheduler.
class Crew {
 public:
  Crew(const Campaign& campaign, const Executors& executors, PackedGroups& groups)
      : campaign_(campaign),
        executors_(executors),
        groups_(groups),
        traits_(std::from_range, executors | std::views::transform(&Executor::traits)),
        scheduler_(campaign.study, campaign.shard, traits_, groups, campaign.records) {}

  RunStats fly() {
    const Timer timer;
    {
      std::vector<std::jthread> threads;
      or_fail([&] {
        for (std::size_t executor = 0; executor < executors_.size(); ++executor) {
          threads.emplace_back([this, executor] {
            or_fail([&] { work(executor); });
            const std::scoped_lock lock(mutex_);
            ++landed_;
            over_.notify_all();
          });
        }
        watch();
      });
      land();
      or_fail([&] { save(); });  // At once, in case a batch system's patience ends first.
    }
    stats_.seconds = timer.seconds();
    or_fail([&] { save(); });
    if (failure_) std::rethrow_exception(failure_);
    stats_.missions = scheduler_.missions_flown();
    stats_.missions_on_gpus = scheduler_.missions_flown_on_gpus();
    stats_.finished = scheduler_.finished();
    return stats_;
  }

 private:
  /// The first exception ends the campaign, once what was flown is saved.
  template <class Action>
  void or_fail(const Action& action) {
    try {
      action();
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      if (!failure_) failure_ = std::current_exception();
      stop();
    }
  }

  void stop() {
    stopping_ = true;
    work_changed_.notify_all();
    over_.notify_all();
  }

  /// Gives the tasks in the air a moment to end, and then gives them up.
  void land() {
    constexpr std::chrono::milliseconds kGrace(200);
    std::unique_lock lock(mutex_);
    over_.wait_for(lock, kGrace,
                   [&] { return landed_ == executors_.size() || scheduler_.finished(); });
    abandoning_ = true;
  }

  void work(std::size_t index) {
    // All keep the slowest pace, so that none runs far ahead of the frontier. With many executors,
    // longer tasks keep them from queueing to hand in their sums.
    constexpr double kSecondsPerExecutor = 0.01;
    constexpr double kLongestTaskSeconds = 2;
    const double pace =
        std::max(std::ranges::max(traits_, {}, &WorkerTraits::pace).pace,
                 std::min(kSecondsPerExecutor * static_cast<double>(executors_.size()),
                          kLongestTaskSeconds));
    std::unique_lock lock(mutex_);
    for (;;) {
      std::optional<Scheduler::Assignment> assignment;
      work_changed_.wait(lock, [&] {
        return stopping_ || scheduler_.finished() || (assignment = scheduler_.assign(index));
      });
      if (!assignment) break;
      lock.unlock();
      const Timer timer;
      std::optional<Outcome> outcome = attempt(*executors_[index], *assignment);
      if (!outcome) return;
      const double seconds = timer.seconds();
      lock.lock();
      outcome->stopwatch.report(&stats_.stopwatch);
      scheduler_.complete(index, *assignment, std::move(*outcome), seconds / pace);
      work_changed_.notify_all();
    }
    stop();
  }

  /// Nothing if the task was abandoned, or if the executor failed and others are left to take it.
  std::optional<Outcome> attempt(Executor& executor, const Scheduler::Assignment& assignment) {
    try {
      return executor.fly(assignment.task, [this] { return abandoning_.load(); });
    } catch (const Abandoned&) {
      return std::nullopt;
    } catch (const PlannerFailed&) {
      throw;
    } catch (const std::exception& error) {
      // Only a GPU refuses what another executor may take.
      if (dynamic_cast<const InputError*>(&error) != nullptr && !executor.traits().is_gpu) throw;
      const bool is_wrong = dynamic_cast<const SelfCheckError*>(&error) != nullptr;
      const std::scoped_lock lock(mutex_);
      if (++failed_ == executors_.size() ||
          (is_wrong && std::ranges::all_of(traits_, &WorkerTraits::is_gpu)))
        throw;
      // The streams of one GPU fail alike.
      const auto [warning, is_new] = warnings_.insert(fmt::format(
          "{} failed, and the others take its work: {}", executor.traits().name, error.what()));
      if (is_new && campaign_.watchers.warn) campaign_.watchers.warn(*warning);
      scheduler_.give_back(assignment);
      work_changed_.notify_all();
      return std::nullopt;
    }
  }

  void watch() {
    constexpr double kFirstGap = 0.25;
    constexpr double kShortestGap = 1;
    constexpr double kLongestGap = 8;
    constexpr double kGapPerSaving = 200;  // So checkpoints take half a percent of the time.
    const Watchers& watchers = campaign_.watchers;
    double gap = kFirstGap;
    for (Timer since_saving;;) {
      std::unique_lock lock(mutex_);
      if (over_.wait_for(lock, std::chrono::milliseconds(50), [&] { return stopping_; })) return;
      if (watchers.progress)
        watchers.progress(scheduler_.missions_flown(), scheduler_.missions_left());
      if (watchers.should_stop && watchers.should_stop()) {
        stop();
        return;
      }
      lock.unlock();
      if (since_saving.seconds() < gap) continue;

      since_saving = Timer();
      save();
      stats_.checkpoint_seconds += since_saving.seconds();
      gap = std::clamp(kGapPerSaving * since_saving.seconds(), kShortestGap, kLongestGap);
    }
  }

  void save() {
    std::map<std::size_t, std::string> changed;
    {
      const std::scoped_lock lock(mutex_);
      for (const std::size_t group : scheduler_.changed_groups()) {
        if (campaign_.save) changed[group] = groups_[group];
      }
    }
    if (!changed.empty()) campaign_.save(changed);
  }

  const Campaign& campaign_;
  const Executors& executors_;
  PackedGroups& groups_;
  std::vector<WorkerTraits> traits_;
  RunStats stats_;
  std::atomic<bool> abandoning_ = false;

  std::mutex mutex_;  // Guards all that follows.
  std::condition_variable work_changed_, over_;
  Scheduler scheduler_;
  bool stopping_ = false;
  std::size_t failed_ = 0, landed_ = 0;
  std::set<std::string> warnings_;
  std::exception_ptr failure_;
};

}  // namespace

RunStats fly_campaign(const Campaign& campaign, const Executors& executors, PackedGroups& groups) {
  return Crew(campaign, executors, groups).fly();
}

}  // namespace sortie
