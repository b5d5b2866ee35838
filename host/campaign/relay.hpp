#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <ranges>
#include <utility>
#include <vector>

#include "host/campaign/executor.hpp"

namespace sortie {

/// One part of a task, with what came of it.
struct FlownPart {
  Missions missions;
  std::vector<std::size_t> cases;
  std::optional<std::size_t> baseline;
  PartOutcome outcome;
  bool on_gpu;
};

/// A task in the air, which other executors may also fly, piece by piece. They must if its own
/// executor fails. They may if they are idle and of the other kind, since nobody knows beforehand
/// whether the CPU or a GPU is quicker at it. The results are the same, so the first to end counts.
class Relay {
 public:
  Relay(Task task, bool on_gpu)
      : untaken_(std::move(task)), unflown_(count_of(untaken_.parts)), on_gpu_(on_gpu) {}

  [[nodiscard]] const Task& untaken() const { return untaken_; }
  [[nodiscard]] bool on_gpu() const { return on_gpu_; }
  [[nodiscard]] bool is_given_up() const { return is_given_up_; }
  void give_up() { is_given_up_ = true; }

  Task take_piece(std::uint64_t missions) {
    Task piece = untaken_;
    piece.parts = take_first(untaken_.parts, missions);
    return piece;
  }
  void give_back(const Task& piece) {
    untaken_.parts.append_range(piece.parts);
    std::ranges::sort(untaken_.parts, {}, [](const Missions& part) { return part.front().first; });
  }

  /// Returns the parts of all the pieces, once they make up the task.
  std::vector<FlownPart> complete(std::vector<FlownPart> piece) {
    for (const FlownPart& part : piece) unflown_ -= count_of(part.missions);
    flown_.append_range(std::views::as_rvalue(piece));
    return unflown_ > 0 ? std::vector<FlownPart>() : std::move(flown_);
  }

 private:
  Task untaken_;
  std::uint64_t unflown_;
  std::vector<FlownPart> flown_;
  bool on_gpu_;
  bool is_given_up_ = false;
};

}  // namespace sortie
