#pragma once

// A study's `uncertain`: the keys whose values are not known, and the points at which they are
// sampled.

#include <cstdint>
#include <span>
#include <vector>

#include "host/config/settings.hpp"

namespace sortie {

inline constexpr std::size_t kMostUncertainInputs = 64;

class UncertainInput {
 public:
  /// `law` is such as {"uniform": [60, 120]}. Throws InputError.
  UncertainInput(std::span<const Key> keys, const Key& key, const Json& law);

  [[nodiscard]] const Key& key() const { return *key_; }
  [[nodiscard]] Json resolved() const;
  /// Its quantile at `share`, which lies between 0 and 1.
  [[nodiscard]] Json at(double share) const;
  /// All that it may be, if it is a choice, and else two values near its ends.
  [[nodiscard]] std::vector<Json> extremes() const;

  enum class Law : std::uint8_t { kUniform, kLogUniform, kNormal, kTriangular, kChoice };

 private:
  void read_numbers(const Json& given);
  void cut_normal_to_range();
  [[nodiscard]] double number_at(double share) const;

  const Key* key_;
  Law law_ = Law::kChoice;
  Json parameters_;
  std::vector<double> numbers_;
  bool is_whole_ = false;
  int digits_ = 0;  // Of the values that are flown, so that samples.csv is short and exact.
  double tail_below_ = 0, tail_above_ = 0;  // What a normal law has outside the key's range.
};

/// `uncertain` may have its keys dotted or nested.
std::vector<UncertainInput> read_uncertain(std::span<const Key> keys, const Json& uncertain);
Json uncertain_schema(const Key& key);

/// A point of the unit cube, from the Sobol sequence under Owen's scrambling. Each replicate of
/// sampled.hpp has a scrambling of its own.
std::vector<double> sobol_point(std::uint64_t seed, std::uint64_t point, std::size_t dimensions);

}  // namespace sortie
