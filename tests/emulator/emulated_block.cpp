#include "tests/emulator/emulated_block.hpp"

#include <algorithm>
#include <boost/context/fiber.hpp>
#include <boost/context/fixedsize_stack.hpp>
#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

#include "kernels/backend/cuda/gpu_team.hpp"

namespace sortie::testing {
namespace {

using boost::context::fiber;

constexpr std::size_t kStackBytes = std::size_t{192} << 10;
constexpr std::uint64_t kNanosecondsPerReading = 60'000'000;

struct Thread {
  fiber suspended, scheduler;
  std::uint64_t clock = 0;
  std::int32_t reduced = 0;
};

struct Barrier {
  std::vector<int> waiting;
  std::int32_t reduced = 0;
};

struct Block {
  int index = 0;
  int current = 0;
  std::vector<Thread> threads;
  std::vector<int> ready{};
  std::vector<Barrier> warps;
  Barrier whole{};

  /// Waits for `size` threads, and gives each the combination of all their values.
  template <class Combine>
  std::int32_t meet(Barrier& barrier, std::size_t size, std::int32_t value,
                    const Combine& combine) {
    barrier.reduced = barrier.waiting.empty() ? value : combine(barrier.reduced, value);
    barrier.waiting.push_back(current);
    if (barrier.waiting.size() == size) {
      for (const int waiter : barrier.waiting) threads[waiter].reduced = barrier.reduced;
      ready.insert(ready.end(), barrier.waiting.begin(), barrier.waiting.end());
      barrier.waiting.clear();
    }
    Thread& self = threads[current];
    self.scheduler = std::move(self.scheduler).resume();
    return self.reduced;
  }

  template <class Combine>
  std::int32_t meet_warp(std::int32_t value, const Combine& combine) {
    return meet(warps[current / cuda::kWarpSize], cuda::kWarpSize, value, combine);
  }
};

thread_local Block* running = nullptr;

}  // namespace

int EmulatedSimt::thread() { return running->current; }
int EmulatedSimt::block() { return running->index; }
void EmulatedSimt::sync_warp() { warp_sum(0); }
void EmulatedSimt::sync_block() {
  running->meet(running->whole, running->threads.size(), 0, std::plus());
}
std::int32_t EmulatedSimt::warp_sum(std::int32_t value) {
  return running->meet_warp(value, std::plus());
}
std::int32_t EmulatedSimt::warp_least(std::int32_t value) {
  return running->meet_warp(value, std::ranges::min);
}
std::int32_t EmulatedSimt::atomic_add(std::int32_t* word, std::int32_t amount) {
  return std::exchange(*word, *word + amount);
}
std::uint64_t EmulatedSimt::nanoseconds() {
  return running->threads[running->current].clock += kNanosecondsPerReading;
}

void run_block(int block, int threads, std::mt19937& order, const std::function<void()>& kernel) {
  Block state{.index = block,
              .threads = std::vector<Thread>(threads),
              .warps = std::vector<Barrier>(threads / cuda::kWarpSize)};
  for (int index = 0; index < threads; ++index) {
    Thread& thread = state.threads[index];
    thread.suspended = fiber(std::allocator_arg, boost::context::fixedsize_stack(kStackBytes),
                             [&](fiber&& scheduler) {
                               thread.scheduler = std::move(scheduler);
                               kernel();
                               return std::move(thread.scheduler);
                             });
    state.ready.push_back(index);
  }

  running = &state;
  while (!state.ready.empty()) {
    std::swap(state.ready[order() % state.ready.size()], state.ready.back());
    state.current = state.ready.back();
    state.ready.pop_back();
    fiber& next = state.threads[state.current].suspended;
    next = std::move(next).resume();
  }
  running = nullptr;
  if (std::ranges::any_of(state.threads, [](const Thread& thread) {
        return static_cast<bool>(thread.suspended);
      })) {
    throw std::logic_error("threads are waiting at a barrier that the others never reach");
  }
}

}  // namespace sortie::testing
