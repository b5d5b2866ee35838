#pragma once

// A draw is a uniform 32-bit signed integer. It depends on the seed, the mission, the purpose, the
// vehicle, the step and the place alone, so every team, batch size and scenario sees the same one.

#include <cstdint>
#include <limits>

#include "kernels/core/philox.hpp"

namespace sortie {

inline constexpr std::uint64_t kMostMissions =
    1'000'000'000'000;  // The counter has 40 bits for each.
inline constexpr std::int64_t kMostSteps = 1'000'000'000'000;
inline constexpr std::int32_t kLowestDraw = std::numeric_limits<std::int32_t>::min();

// NOLINTNEXTLINE(readability-enum-initial-value): each group has room to grow.
enum class Purpose : std::uint8_t {
  kStart,
  kObjects,
  kClasses,
  kSearchLook,
  kClassifyLook,
  kVisibility,
  kDestination,
  kTie,
  // Of a minefield.
  kSettings = 16,
  kShiftSign,
  kLaying,
  kDetection,
  kClutterCount,
  kClutter,
  kRowStart,
  kScatter,
  // Of an area search.
  kCounts = 32,
  kObjectPlace,
  kObjectPiece,
  kLeeway,
  kJibe,
  kNavigation,
  kPasses,
  // Of a study: its sample points, and the seeds of its trials.
  kScrambling = 48,
  kTrialSeed,
  // For missions of the user's own.
  kOfUser = 128
};

/// One mission's source of randomness.
class Draws {
 public:
  SORTIE_INLINE Draws(const PhiloxKey& key, std::uint64_t mission, int vehicle = 0)
      : key_(&key), mission_(mission), vehicle_(as_unsigned(vehicle)) {}

  /// Four independent words for each lane's place.
  template <int kRounds = kPhiloxRounds, class Word>
  [[nodiscard]] SORTIE_INLINE PhiloxBlock<Word> block(Purpose purpose, std::int64_t step,
                                                      Word place) const {
    return philox<kRounds, Word>(*key_, {.a = place,
                                         .b = static_cast<std::uint32_t>(step),
                                         .c = static_cast<std::uint32_t>(mission_),
                                         .d = tags(purpose, step)});
  }

  /// The block for each lane's own mission, which is `later` missions after this one, at the lane's
  /// own place and step.
  template <int kRounds = kPhiloxRounds, class Int>
  [[nodiscard]] SORTIE_INLINE auto block_of_later(Purpose purpose, Int later, Int step,
                                                  Int place = 0) const {
    using Word = decltype(as_unsigned(later));
    const auto first = static_cast<std::uint32_t>(mission_);
    const Word low = as_unsigned(later) + first;
    const Word carry = (first & ~low) >> 31;
    return philox<kRounds, Word>(
        *key_,
        {.a = as_unsigned(place), .b = as_unsigned(step), .c = low, .d = carry + tags(purpose, 0)});
  }

 private:
  [[nodiscard]] SORTIE_INLINE std::uint32_t tags(Purpose purpose, std::int64_t step) const {
    return static_cast<std::uint32_t>(mission_ >> 32) |
           static_cast<std::uint32_t>(step >> 32) << 8 | static_cast<std::uint32_t>(purpose) << 16 |
           vehicle_ << 24;
  }

  const PhiloxKey* key_;
  std::uint64_t mission_;
  std::uint32_t vehicle_;
};

/// A probability, to within 2^-33. Both 0 and 1 are exact.
class Chance {
 public:
  constexpr explicit Chance(double probability = 0) {
    const auto draws = static_cast<std::int64_t>(probability * 0x1p33 + 1) / 2;
    certain_ = draws == std::int64_t{1} << 32;
    threshold_ = certain_ ? 0 : static_cast<std::int32_t>(draws + kLowestDraw);
  }

  template <class Int>
  [[nodiscard]] SORTIE_INLINE auto happens(Int draw) const {
    return (certain_ ? Int(-1) : draw) < threshold_;
  }

 private:
  std::int32_t threshold_;
  bool certain_;
};

}  // namespace sortie
