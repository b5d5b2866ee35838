#pragma once

// Runs one CUDA block's threads as fibres. A thread runs alone until it must wait at a barrier, and
// the next is picked at random, so code that lacks a barrier gives wrong answers.

#include <cstdint>
#include <functional>
#include <random>

namespace sortie::testing {

/// Stands in for cuda::HardwareSimt, inside `run_block`.
struct EmulatedSimt {
  static int thread();
  static int lane() { return thread() % 32; }
  static int block();
  static void sync_warp();
  static std::uint32_t ballot(bool vote);
  static std::int32_t shuffle(std::int32_t value, int from);
  static std::int32_t warp_sum(std::int32_t value);
  static std::int32_t warp_least(std::int32_t value);
  static std::int32_t atomic_add(std::int32_t* word, std::int32_t amount);
  /// Races ahead, so that launches end in mid-mission.
  static std::uint64_t nanoseconds();
};

/// Throws if threads are left waiting at a barrier that the others never reach.
void run_block(int block, int threads, std::mt19937& order, const std::function<void()>& kernel);

}  // namespace sortie::testing
