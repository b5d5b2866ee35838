#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sortie {

/// One of `count` shares of every case's missions: every `count`th block of them. Blocks grow with
/// the mission's number, so that small campaigns divide evenly and large ones still fill a GPU.
struct Shard {
  std::uint64_t index = 0, count = 1;

  /// From "I/N".
  static Shard parse(std::string_view text);
  [[nodiscard]] std::string text() const;
  bool operator==(const Shard&) const = default;

  /// A `solve` cannot be split, so a shard takes the whole of every `count`th case.
  [[nodiscard]] bool solves(std::uint64_t case_index) const { return case_index % count == index; }

  /// The first of its missions from `mission` on.
  [[nodiscard]] std::uint64_t next_own(std::uint64_t mission) const;
  /// The end of the block that holds `mission`.
  [[nodiscard]] std::uint64_t block_end(std::uint64_t mission) const;
};

}  // namespace sortie
