#include "host/layout/search/layout.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "host/layout/model/bends.hpp"
#include "host/layout/search/block.hpp"
#include "host/layout/search/families.hpp"
#include "host/layout/search/sheets.hpp"

namespace sortie::layout {
namespace {

// The paper's model is tried on all finds up to the first count. Beyond that it is tried on the
// main piece alone, up to the second count, since its time grows with the square of the finds.
constexpr int kMostFindsForBlock = 200;
constexpr int kMostMembersForBlock = 2500;

/// The pieces, and families of rows among the finds that they leave.
Explanation completed(const Survey& survey, std::vector<Piece> pieces) {
  Free free(survey.count(), true);
  for (const Piece& piece : pieces) take(piece, free);
  std::ranges::move(find_families(survey, free), std::back_inserter(pieces));
  std::ranges::sort(pieces, std::greater(),
                    [](const Piece& piece) { return std::pair(piece.count(), piece.score); });
  const double score = total_score(survey, pieces);
  return {.pieces = std::move(pieces), .score = score};
}

/// Whether the user has fixed any term of the paper's model.
bool has_fixed_terms(const minefield::Knowledge& known) {
  const minefield::Knowledge nothing;
  bool fixed = known.prior.precision != nothing.prior.precision ||
               known.prior.log_odds_of_alternating != nothing.prior.log_odds_of_alternating;
  for (int term = 0; term < minefield::Noise::kTerms; ++term)
    fixed = fixed || known.noise[term] != minefield::kUnknown;
  return fixed;
}

/// Unlike a family, a block foresees new rows. So it is worth trying on a family of several rows,
/// and on any piece if it can hold fixed what the user knows.
std::optional<Piece> find_block(const Survey& survey, const Explanation& best, cpu::Isa isa) {
  std::vector<int> finds;
  if (survey.count() <= kMostFindsForBlock) {
    finds.resize(survey.count());
    std::ranges::iota(finds, 0);
    return fit_block(survey, finds, isa);
  }
  if (best.pieces.empty()) return std::nullopt;
  const Piece& main = best.pieces.front();
  const bool may_be_block = main.kind == Kind::kFamily && main.shape.pattern.rows >= 3 &&
                            main.count() <= kMostMembersForBlock;
  if (!may_be_block && !has_fixed_terms(survey.known)) return std::nullopt;
  for (const Member& member : main.members) finds.push_back(member.find);
  return fit_block(survey, finds, isa);
}

/// A block can absorb a wrong spacing as noise. So it is refuted if it scores less than fits that
/// were free to differ, and either none of those agrees with the user or it falls far short.
bool is_refuted(const Survey& survey, const Explanation& told,
                const std::vector<Explanation>& free) {
  const auto agrees = [&](const Explanation& each) {
    return !each.pieces.empty() &&
           disagreements(each.pieces.front().shape, survey.known.prior).empty();
  };
  const double share = std::ranges::any_of(free, agrees) ? tuning::kToldShare : 1;
  return told.score < share * free.front().score;
}

Verdict verdict_on(const Survey& survey, double score) {
  if (score >= tuning::kPattern) return Verdict::kPattern;
  if (survey.known.position_error > tuning::kCoarseError * survey.scale) return Verdict::kTooCoarse;
  return score >= tuning::kAmbiguous ? Verdict::kAmbiguous : Verdict::kNone;
}

}  // namespace

int Explanation::finds_on_rows() const {
  return std::transform_reduce(pieces.begin(), pieces.end(), 0, std::plus(),
                               std::mem_fn(&Piece::count));
}

Layout find_layout(const Survey& survey, cpu::Isa isa) {
  std::vector<Explanation> found{completed(survey, {})};
  const auto add = [&](Explanation explanation) {
    found.push_back(std::move(explanation));
    std::ranges::sort(found, std::greater(), &Explanation::score);
  };
  if (std::vector<Piece> sheets = find_sheets(survey); !sheets.empty())
    add(completed(survey, std::move(sheets)));
  if (const std::optional<Piece> block = find_block(survey, found.front(), isa)) {
    Explanation with_block = completed(survey, {*block});
    if (!has_fixed_terms(survey.known)) {
      add(std::move(with_block));
    } else if (!is_refuted(survey, with_block, found)) {
      found = {with_block};  // Only a block holds the user's values fixed.
    }
  }

  const double score = found.front().score;
  const Verdict verdict = verdict_on(survey, score);
  if (verdict == Verdict::kNone || verdict == Verdict::kTooCoarse) found.clear();
  std::erase_if(found, [](const Explanation& each) { return each.score < tuning::kNewPiece; });
  double total = 0;
  for (Explanation& each : found) {
    each.weight = std::exp((each.score - score) / tuning::kTempering);
    total += each.weight;
  }
  for (Explanation& each : found) each.weight /= total;
  return {.verdict = verdict, .score = score, .explanations = std::move(found)};
}

}  // namespace sortie::layout
