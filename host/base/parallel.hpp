#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <deque>
#include <future>
#include <ranges>

namespace sortie {

using Indices = std::ranges::iota_view<std::size_t, std::size_t>;

/// Cuts [0, count) into runs, and calls `consume(produce(run))` for each in order. Up to `threads`
/// runs are produced at once.
template <class Produce, class Consume>
void in_ordered_runs(std::size_t count, unsigned threads, const Produce& produce,
                     const Consume& consume) {
  assert(threads > 0);
  const std::size_t length = std::clamp<std::size_t>(count / threads, 1, 32);
  const auto policy = threads == 1 || count == 1 ? std::launch::deferred : std::launch::async;
  std::deque<std::future<decltype(produce(Indices()))>> ahead;
  for (std::size_t first = 0; first < count || !ahead.empty(); ahead.pop_front()) {
    for (; first < count && ahead.size() <= threads; first += length) {
      ahead.push_back(std::async(policy, produce, Indices(first, std::min(first + length, count))));
    }
    consume(ahead.front().get());
  }
}

}  // namespace sortie
