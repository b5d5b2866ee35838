#include "host/layout/model/trend.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sortie::layout {
namespace {

Vec as_vector(Slot slot) { return {slot.column, slot.row}; }

/// The means of some members' slots and positions, and their sums of products about those means.
struct Moments {
  Vec slot = Vec::Zero(), position = Vec::Zero();
  Matrix<2> slot_by_slot = Matrix<2>::Zero(), position_by_slot = Matrix<2>::Zero();

  Moments(std::span<const Member> members, std::span<const Vec> finds) {
    for (const Member& member : members) {
      slot += as_vector(member.slot) / members.size();
      position += finds[member.find] / members.size();
    }
    for (const Member& member : members) {
      const Vec offset = as_vector(member.slot) - slot;
      slot_by_slot += offset * offset.transpose();
      position_by_slot += (finds[member.find] - position) * offset.transpose();
    }
  }
};

Trend family_trend(std::span<const Member> members, std::span<const Vec> finds) {
  std::vector<Moments> rows;
  Vec products = Vec::Zero();
  double squares = 0;
  for (const std::span<const Member> row : rows_of(members)) {
    products += rows.emplace_back(row, finds).position_by_slot.col(0);
    squares += rows.back().slot_by_slot(0, 0);
  }
  Trend trend{.starts = {}, .step = products / squares};
  for (const Moments& row : rows)
    trend.starts.emplace_back(row.position - row.slot.x() * trend.step);
  return trend;
}

Trend lattice_trend(std::span<const Member> members, std::span<const Vec> finds) {
  const Moments all(members, finds);
  const Matrix<2> steps = all.position_by_slot * inverse(all.slot_by_slot);
  return {
      .starts = {all.position - steps * all.slot}, .step = steps.col(0), .row_step = steps.col(1)};
}

/// For each row of a family, how many rows lie to its right.
std::vector<int> ranks_across(const Trend& trend, int way) {
  std::vector<int> order(trend.starts.size());
  std::ranges::iota(order, 0);
  std::ranges::sort(order, {},
                    [&](int row) { return way * trend.in_steps(trend.starts[row]).y(); });
  std::vector<int> ranks(order.size());
  for (int rank = 0; rank < std::ssize(order); ++rank) ranks[order[rank]] = rank;
  return ranks;
}

}  // namespace

std::vector<std::span<const Member>> rows_of(std::span<const Member> members) {
  std::vector<std::span<const Member>> rows;
  for (auto first = members.begin(); first != members.end();) {
    const auto end = std::find_if(first, members.end(), [&](const Member& member) {
      return member.slot.row != first->slot.row;
    });
    rows.emplace_back(first, end);
    first = end;
  }
  return rows;
}

Trend trend_of(Kind kind, std::span<const Member> members, std::span<const Vec> finds) {
  return kind == Kind::kFamily ? family_trend(members, finds) : lattice_trend(members, finds);
}

std::vector<Member> renumbered(Kind kind, std::vector<Member> members, std::span<const Vec> finds) {
  std::ranges::sort(members);
  const Trend trend = trend_of(kind, members, finds);
  // Rows that run due east and west keep to a heading near 0, whichever way their errors fall.
  const int way = trend.step.dot(unit(89 * math::kDegree)) < 0 ? -1 : 1;
  const std::vector<int> ranks = ranks_across(trend, way);
  const Vec row_step = trend.in_steps(trend.row_step);
  for (auto& [slot, find] : members) {
    const auto [row, column] = slot;
    if (kind == Kind::kFamily) {
      const long lead = std::lround(trend.in_steps(trend.starts[row] - trend.starts[0]).x());
      slot = {.row = ranks[row], .column = way * static_cast<int>(column + lead)};
    } else {
      slot = {.row = way * row_step.y() < 0 ? -row : row,
              .column = way * static_cast<int>(column + row * std::lround(row_step.x()))};
    }
  }
  std::ranges::sort(members);
  const int first_row = members.front().slot.row;
  const int first_column = std::ranges::min(members, {}, [](const Member& each) {
                             return each.slot.column;
                           }).slot.column;
  for (auto& [slot, find] : members) slot = {slot.row - first_row, slot.column - first_column};
  return members;
}

}  // namespace sortie::layout
