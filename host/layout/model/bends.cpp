#include "host/layout/model/bends.hpp"

#include <algorithm>
#include <map>

namespace sortie::layout {
namespace {

/// How far, in steps, the first find past a bend may be from where the row would have gone on.
constexpr double kBendReach = 0.75;

struct RowEnd {
  const Piece* piece;
  Vec onward;  // The step out of the row.
};

}  // namespace

double total_score(const Survey& survey, const std::vector<Piece>& pieces) {
  double total = 0;
  std::map<int, RowEnd> ends;  // By their finds.
  for (const Piece& piece : pieces) {
    total += piece.score;
    for (const std::span<const Member> row : rows_of(piece.members)) {
      ends[row.front().find] = {.piece = &piece, .onward = -piece.trend.step};
      ends[row.back().find] = {.piece = &piece, .onward = piece.trend.step};
    }
  }
  const auto leads_to = [&](int from, int to) {
    const RowEnd& end = ends.at(from);
    return (survey.finds[from] + end.onward - survey.finds[to]).norm() <
           kBendReach * end.onward.norm();
  };
  for (const auto& end : ends) {
    const int find = end.first;
    const bool is_bend = std::ranges::any_of(survey.neighbours[find], [&](int other) {
      return other > find && ends.contains(other) && ends.at(other).piece != end.second.piece &&
             leads_to(find, other) && leads_to(other, find);
    });
    if (is_bend) total += tuning::kBend;
  }
  return total;
}

}  // namespace sortie::layout
