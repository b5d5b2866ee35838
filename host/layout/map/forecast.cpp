#include "host/layout/map/forecast.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "host/layout/map/occupancy.hpp"
#include "host/layout/model/nearest.hpp"

namespace sortie::layout {
namespace {

/// Sets the chances that the pattern reaches each open slot, or has changed before it, row by row.
class RowByRow {
 public:
  RowByRow(const Piece& piece, double detection, double found, std::vector<OpenSlot>& slots)
      : piece_(piece), rows_(rows_of(piece.members)), detection_(detection), found_(found) {
    for (OpenSlot& slot : slots) open_[slot.slot.row].push_back(&slot);
    for (const Member& member : piece.members) {
      first_ = std::min(first_, along(member.slot));
      last_ = std::max(last_, along(member.slot));
    }
  }

  /// The share of the searched slots that hold a find, in the rectangle that the rows span.
  [[nodiscard]] double fill() const {
    double empty = 0;
    for (const auto& [row, slots] : open_) {
      if (row >= rows_.front().front().slot.row && row <= rows_.back().front().slot.row)
        empty += beside_the_finds(slots).empty;
    }
    return piece_.count() / (piece_.count() + empty);
  }

  void follow_own_rows() {
    for (const std::span<const Member> row : rows_) judge_gaps(row);
    const double life =
        tuning::kRowLife + tuning::kLifePerSlot * (piece_.count() + piece_.gaps) / rows_.size();
    for (const int way : {-1, 1}) {
      std::vector<std::vector<OpenSlot*>> ends;
      ends.reserve(rows_.size());
      for (const std::span<const Member> row : rows_) ends.push_back(past_the_end(row, way));
      const auto going_on = std::ranges::count_if(
          ends, [](const auto& end) { return !end.empty() && end.front()->searched < 0.5; });
      const auto ended = std::ssize(ends) - going_on;
      double found = std::min(found_, tuning::kSurestFind);
      double ending = tuning::kLoneEnd;
      if (ended > going_on) {
        // Rows tend to end together, so each one's empty slots are evidence for the others too.
        const double together =
            std::pow(1 - found_, 1 - ended) * std::pow(tuning::kLoneEnd, going_on);
        found = found_;
        ending = std::clamp(together / tuning::kEndTogether, 1.0, life);
      }
      for (const std::vector<OpenSlot*>& end : ends) follow(end, life, found, ending);
    }
  }

  /// A row beyond a lattice's own is taken to run as far as the outermost of those.
  void follow_new_rows() {
    const double life = std::min(tuning::kLifePerSlot * rows_.size(), tuning::kLatticeLife);
    for (const int way : {-1, 1}) {
      const int edge = (way < 0 ? rows_.front() : rows_.back()).front().slot.row;
      std::vector<Onward> onward;
      for (int row = edge + way; open_.contains(row); row += way)
        onward.push_back(beside_the_finds(open_[row]));
      int rows_out = 0;
      for (const Fate& fate : fates_of(onward, life, found_)) {
        for (OpenSlot* slot : open_[edge + way * ++rows_out]) {
          const OpenSlot* level = level_with(*slot, edge);
          const double past = level == nullptr ? 0 : level->beyond;
          const Fate of_edge = past == 0 ? Fate{1, 0} : Fate{level->reached, level->changed};
          slot->beyond = std::hypot(rows_out, past);
          slot->reached = fate.reached * of_edge.reached;
          slot->changed =
              (fate.reached + fate.changed) * (of_edge.reached + of_edge.changed) - slot->reached;
        }
      }
    }
  }

 private:
  [[nodiscard]] double along(Slot slot) const { return piece_.trend.site(slot).at.x(); }

  [[nodiscard]] Onward beside_the_finds(const std::vector<OpenSlot*>& row) const {
    double empty = 0;
    double count = 0;
    for (const OpenSlot* slot : row) {
      if (along(slot->slot) < first_ || along(slot->slot) > last_) continue;
      empty += slot->searched;
      ++count;
    }
    return {.empty = empty, .searched = empty / std::max(count, 1.0)};
  }

  /// Several empty slots on end are less likely to be missed mines than a break in the row.
  void judge_gaps(std::span<const Member> row) {
    const std::vector<OpenSlot*>& slots = open_[row.front().slot.row];
    for (std::size_t next = 1; next < row.size(); ++next) {
      const std::span gap(std::ranges::upper_bound(slots, row[next - 1].slot, {}, &OpenSlot::slot),
                          std::ranges::lower_bound(slots, row[next].slot, {}, &OpenSlot::slot));
      double all_missed = 1;
      for (const OpenSlot* slot : gap) all_missed *= 1 - detection_ * slot->searched;
      for (OpenSlot* slot : gap) slot->reached = all_missed / (all_missed + tuning::kBreak);
    }
  }

  /// Outwards from its first find, or from its last.
  std::vector<OpenSlot*> past_the_end(std::span<const Member> row, int way) {
    const Slot end = (way < 0 ? row.front() : row.back()).slot;
    std::vector<OpenSlot*> past;
    std::ranges::copy_if(open_[end.row], std::back_inserter(past), [&](const OpenSlot* slot) {
      return way * (slot->slot.column - end.column) > 0;
    });
    if (way < 0) std::ranges::reverse(past);
    return past;
  }

  static void follow(const std::vector<OpenSlot*>& end, double life, double found, double ending) {
    std::vector<Onward> onward(end.size());
    std::ranges::transform(end, onward.begin(), [](const OpenSlot* slot) {
      return Onward{.empty = slot->searched, .searched = slot->searched};
    });
    int steps = 0;
    for (const Fate& fate : fates_of(onward, life, found, ending)) {
      OpenSlot& slot = *end[steps];
      slot.beyond = ++steps;
      slot.reached = fate.reached;
      slot.changed = fate.changed;
    }
  }

  /// The open slot of another row that is as far along, or null if that one holds a find.
  const OpenSlot* level_with(const OpenSlot& slot, int row) {
    const Slot level{.row = row,
                     .column = static_cast<int>(
                         std::lround(along(slot.slot) - along({.row = row, .column = 0})))};
    const std::vector<OpenSlot*>& slots = open_[row];
    if (slots.empty() || std::ranges::binary_search(piece_.members, level, {}, &Member::slot))
      return nullptr;
    const auto next = std::ranges::lower_bound(slots, level, {}, &OpenSlot::slot);
    return next == slots.end() ? slots.back() : *next;
  }

  const Piece& piece_;
  std::vector<std::span<const Member>> rows_;
  double detection_, found_;
  std::map<int, std::vector<OpenSlot*>> open_;  // By row.
  double first_ = HUGE_VAL, last_ = -HUGE_VAL;  // How far along the finds lie, in steps.
};

/// For a lattice with a ragged outline: each slot is like the searched slots around it, which stops
/// the lattice at its edges. Gives the share of those that hold a find, and sets the slots' reach.
std::vector<double> judge_locally(const Survey& survey, const Piece& piece,
                                  std::vector<OpenSlot>& slots) {
  constexpr int kLocalSlots = 40;
  std::vector<Vec> known;  // The finds, and then the empty searched slots.
  known.reserve(piece.members.size() + slots.size());
  for (const Member& member : piece.members) known.push_back(survey.finds[member.find]);
  const Nearest finds(known);
  for (const OpenSlot& slot : slots) {
    if (slot.searched > 0.5) known.push_back(slot.mine.mean);
  }
  const Nearest nearest(known);
  std::vector<double> shares;
  for (OpenSlot& slot : slots) {
    const auto steps_to = [&](int index) {
      return (known[index] - slot.mine.mean).norm() / piece.trend.step.norm();
    };
    const std::vector<int> near = nearest.to(slot.mine.mean, kLocalSlots);
    const double least = steps_to(near.front());
    double found = 0;
    double all = 0;
    for (const int index : near) {
      const double weight =
          std::exp((least - steps_to(index)) / (tuning::kLocalReach * (1 + 0.1 * least)));
      found += index < piece.count() ? weight : 0;
      all += weight;
    }
    shares.push_back(found / all);
    slot.beyond = steps_to(finds.to(slot.mine.mean, 1).front());
    slot.changed = (1 - slot.searched) * slot.beyond / (tuning::kLatticeLife + slot.beyond);
    slot.reached = 1 - slot.changed;
  }
  return shares;
}

}  // namespace

std::vector<OpenSlot> forecast(const Survey& survey, const Piece& piece, const Window& box) {
  std::vector<OpenSlot> slots = open_slots(survey, piece, box);
  const Occupancy occupancy(survey, piece);
  std::vector<double> found(slots.size(), occupancy.found());
  RowByRow rows(piece, survey.detection(), occupancy.found(), slots);
  if (piece.kind == Kind::kSheet && rows.fill() < tuning::kRaggedFill) {
    found = judge_locally(survey, piece, slots);
  } else {
    rows.follow_own_rows();
    if (piece.kind != Kind::kFamily) rows.follow_new_rows();
  }

  const double is_real =
      1 / (1 + std::exp((tuning::kNewPiece - piece.score) / tuning::kScorePerOdds));
  for (std::size_t index = 0; index < slots.size(); ++index) {
    OpenSlot& slot = slots[index];
    slot.reached *= is_real;
    slot.filled =
        occupancy.unfound(found[index], slot.searched) * (1 - survey.cleared.share_of(slot.mine));
    slot.changed *= is_real * occupancy.unfound(found[index], 0);
  }
  return slots;
}

}  // namespace sortie::layout
