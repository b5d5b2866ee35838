#include "tests/emulator/emulated_block.hpp"

#include <algorithm>
#include <array>
#include <boost/context/fiber.hpp>
#include <boost/context/fixedsize_stack.hpp>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <utility>
#include <vector>

#include "kernels/backend/cuda/gpu_team.hpp"

namespace sortie::testing {
namespace {

using boost::context::fiber;

constexpr std::size_t kStackBytes = std::size_t{192} << 10;
constexpr std::uint64_t kNanosecondsPerReading = 60'000'000;

using WarpValues = std::array<std::int32_t, cuda::kWarpSize>;

struct Thread {
  fiber suspended, scheduler;
  std::uint64_t clock = 0;
};

struct Warp {
  std::vector<int> waiting;
  WarpValues offered{};
  WarpValues met{};  // What all offered at the last barrier that they passed.
};

struct Block {
  int index = 0;
  int current = 0;
  std::vector<Thread> threads;
  std::vector<int> ready{};
  std::vector<Warp> warps;

  /// Waits for the rest of the warp, and gives each thread the values of all.
  const WarpValues& meet_warp(std::int32_t value) {
    Warp& warp = warps[current / cuda::kWarpSize];
    warp.offered.at(current % cuda::kWarpSize) = value;
    warp.waiting.push_back(current);
    if (warp.waiting.size() == cuda::kWarpSize) {
      warp.met = warp.offered;
      ready.insert(ready.end(), warp.waiting.begin(), warp.waiting.end());
      warp.waiting.clear();
    }
    Thread& self = threads[current];
    self.scheduler = std::move(self.scheduler).resume();
    return warp.met;
  }
};

thread_local Block* running = nullptr;

}  // namespace

int EmulatedSimt::thread() { return running->current; }
int EmulatedSimt::block() { return running->index; }
void EmulatedSimt::sync_warp() { running->meet_warp(0); }
std::uint32_t EmulatedSimt::ballot(bool vote) {
  return as_unsigned(warp_sum(as_signed(std::uint32_t{vote} << thread() % cuda::kWarpSize)));
}
std::int32_t EmulatedSimt::shuffle(std::int32_t value, int from) {
  return running->meet_warp(value).at(from);
}
std::int32_t EmulatedSimt::warp_sum(std::int32_t value) {
  const WarpValues& values = running->meet_warp(value);
  return static_cast<std::int32_t>(std::ranges::fold_left(values, std::int64_t{0}, std::plus()));
}
std::int32_t EmulatedSimt::warp_least(std::int32_t value) {
  return std::ranges::min(running->meet_warp(value));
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
              .warps = std::vector<Warp>(threads / cuda::kWarpSize)};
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
