#include "host/campaign/campaign.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

namespace sortie {
namespace {

constexpr std::uint64_t kMostRecordsPerBlock = 1 << 15;

/// Hands blocks of missions to workers as they come free, and puts their records back in order.
class Dispatcher {
 public:
  Dispatcher(const Campaign& campaign, std::size_t workers)
      : campaign_(campaign),
        workers_(workers),
        next_(campaign.missions.first),
        next_to_write_(next_) {}

  /// Blocks shrink towards the end, so that all workers finish together. Empty once none is left.
  MissionRange take(std::uint64_t wanted, std::uint64_t least) {
    std::unique_lock lock(mutex_);
    written_.wait(lock, [&] { return failure_ || unwritten_.size() < 4 * workers_; });
    const std::uint64_t left =
        failure_ ? 0 : campaign_.missions.first + campaign_.missions.count - next_;
    const std::uint64_t count = std::min(left, std::max(least, std::min(wanted, left / workers_)));
    return {.first = std::exchange(next_, next_ + count), .count = count};
  }

  void finish(MissionRange block, std::string records) {
    const std::scoped_lock lock(mutex_);
    flown_ += block.count;
    if (campaign_.progress) campaign_.progress(flown_);
    if (campaign_.records == nullptr) return;
    unwritten_[block.first] = {block.count, std::move(records)};
    while (auto ready = unwritten_.extract(next_to_write_)) {
      campaign_.records->write(ready.mapped().second);
      next_to_write_ += ready.mapped().first;
    }
    written_.notify_all();
  }

  /// Ends the campaign for the exception being handled.
  void fail() {
    const std::scoped_lock lock(mutex_);
    if (!failure_) failure_ = std::current_exception();
    written_.notify_all();
  }

  void rethrow_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  const Campaign& campaign_;
  std::size_t workers_;
  std::mutex mutex_;
  std::condition_variable written_;
  std::uint64_t next_, next_to_write_, flown_ = 0;
  std::map<std::uint64_t, std::pair<std::uint64_t, std::string>> unwritten_;  // By first mission.
  std::exception_ptr failure_;
};

void work(const Campaign& campaign, Dispatcher& dispatcher, Worker& worker, Tally& tally) {
  const Appetite appetite = worker.appetite();
  const bool recording = campaign.records != nullptr;
  std::vector<double> rows;
  for (std::uint64_t wanted = appetite.least_missions;;) {
    const MissionRange block = dispatcher.take(wanted, appetite.least_missions);
    if (block.count == 0) return;
    const auto start = std::chrono::steady_clock::now();
    rows.clear();
    worker.fly(campaign.seed, block, tally, recording ? &rows : nullptr);
    const bool quick = std::chrono::steady_clock::now() - start < appetite.time / 2;
    if (quick && block.count == wanted && (!recording || 2 * wanted <= kMostRecordsPerBlock))
      wanted *= 2;
    dispatcher.finish(block, recording ? campaign.records->format(block.first, rows) : "");
  }
}

}  // namespace

Tally fly_campaign(const Campaign& campaign, const Plan& plan, const Workers& workers) {
  Dispatcher dispatcher(campaign, workers.size());
  Tally total = empty_tally(plan);
  std::mutex merging;
  {
    std::vector<std::jthread> threads;
    for (const auto& worker : workers) {
      threads.emplace_back([&] {
        try {
          Tally tally = empty_tally(plan);
          work(campaign, dispatcher, *worker, tally);
          const std::scoped_lock lock(merging);
          total.merge(tally);
        } catch (...) {
          dispatcher.fail();
        }
      });
    }
  }
  dispatcher.rethrow_failure();
  return total;
}

}  // namespace sortie
