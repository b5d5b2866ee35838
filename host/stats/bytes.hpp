#pragma once

// The compact form of sums, in checkpoints and between ranks. Numbers take seven bits a byte, low
// bits first, so it is the same on every machine.

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "host/stats/tally.hpp"

namespace sortie {

class ByteWriter {
 public:
  void number(Uint128 value) {
    for (; value >= 0x80; value >>= 7) bytes_ += static_cast<char>(value | 0x80);
    bytes_ += static_cast<char>(value);
  }
  void text(std::string_view text) {
    number(text.size());
    bytes_ += text;
  }
  void flag(bool value) { number(value ? 1 : 0); }
  void real(double value);
  void distribution(const Distribution& distribution);
  void tally(const Tally& tally);

  std::string take() {
    bytes_.shrink_to_fit();  // A campaign keeps thousands of these.
    return std::move(bytes_);
  }

 private:
  std::string bytes_;
};

/// Throws std::out_of_range where the bytes end too soon.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : bytes_(bytes) {}

  Uint128 wide_number() {
    Uint128 value = 0;
    for (int shift = 0; shift < 128; shift += 7) {
      const auto byte = static_cast<unsigned char>(bytes_.at(0));
      bytes_.remove_prefix(1);
      value |= Uint128{byte & 0x7FU} << shift;
      if (byte < 0x80) break;
    }
    return value;
  }
  std::uint64_t number() { return static_cast<std::uint64_t>(wide_number()); }
  /// The size of something that follows, which takes at least a byte an item.
  std::size_t size() {
    const std::uint64_t size = number();
    if (size > bytes_.size()) throw std::out_of_range("a size runs past the end of the data");
    return size;
  }
  std::string_view text() {
    const std::size_t length = size();
    return std::exchange(bytes_, bytes_.substr(length)).substr(0, length);
  }
  bool flag() { return number() != 0; }
  double real();
  Distribution distribution();
  Tally tally();

  [[nodiscard]] bool at_end() const { return bytes_.empty(); }

 private:
  std::string_view bytes_;
};

}  // namespace sortie
