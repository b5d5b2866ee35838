#include "host/results/shard.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <limits>

#include "host/base/error.hpp"

namespace sortie {
namespace {

constexpr std::uint64_t kMostShards = 10'000;
// For each shard, at least, so that shares differ by 1/16 at most.
constexpr std::uint64_t kBlocksPerOctave = 16;

std::uint64_t block_size(const Shard& shard, std::uint64_t mission) {
  return std::max<std::uint64_t>(
      std::bit_floor(mission) / std::bit_ceil(kBlocksPerOctave * shard.count), 1);
}

bool read_whole(std::string_view text, std::uint64_t& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size();
}

}  // namespace

Shard Shard::parse(std::string_view text) {
  Shard shard;
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos || !read_whole(text.substr(0, slash), shard.index) ||
      !read_whole(text.substr(slash + 1), shard.count) || shard.index >= shard.count ||
      shard.count > kMostShards) {
    throw InputError("--shard is {}; give I/N, with I from 0 to N - 1 and N at most {}", text,
                     kMostShards);
  }
  return shard;
}

std::string Shard::text() const { return fmt::format("{}/{}", index, count); }

std::uint64_t Shard::next_own(std::uint64_t mission) const {
  while (mission / block_size(*this, mission) % count != index) mission = block_end(mission);
  return mission;
}

std::uint64_t Shard::block_end(std::uint64_t mission) const {
  if (count == 1) return std::numeric_limits<std::uint64_t>::max();
  const std::uint64_t size = block_size(*this, mission);
  return (mission / size + 1) * size;
}

}  // namespace sortie
