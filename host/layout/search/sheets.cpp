#include "host/layout/search/sheets.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "host/layout/search/lattice_growth.hpp"

namespace sortie::layout {
namespace {

constexpr std::size_t kLeastSheetFinds = 8;
// A find seeds a lattice unless so many hold it already. Seeding stops once the lattices hold each
// find so many times on average.
constexpr int kLatticesOfASeed = 2;
constexpr int kLatticesOfAFind = 5;
/// The direction of a larger sheet's rows is judged on the finds that it gathered first.
constexpr std::size_t kFindsForDirection = 200;

struct Option {
  std::vector<Member> grown;  // In the order in which they were gathered.
  double score;               // In the direction in which it grew.
};

std::vector<Option> grow_options(const Survey& survey, const Free& free) {
  // Seeds are taken in a scattered order, so that an early stop does not favour one side.
  constexpr std::uint32_t kGoldenRatio = 0x9e3779b9;
  std::vector<std::uint32_t> seeds(survey.count());
  std::ranges::iota(seeds, 0);
  std::ranges::sort(seeds, {}, [](std::uint32_t find) { return (find + 1) * kGoldenRatio; });

  std::vector<Option> options;
  std::vector<int> lattices(survey.count());
  std::ptrdiff_t room = kLatticesOfAFind * std::ranges::count(free, true);
  for (const std::uint32_t seed : seeds) {
    if (room <= 0) break;
    if (!free[seed] || lattices[seed] >= kLatticesOfASeed) continue;
    std::vector<Member> grown = grow_lattice(survey, free, static_cast<int>(seed));
    if (grown.size() < kLeastSheetFinds) continue;
    room -= std::ssize(grown);
    bool is_new = false;
    for (const Member& member : grown) is_new |= lattices[member.find]++ == 0;
    if (is_new || grown.size() <= kFindsForDirection)
      options.push_back({.grown = grown, .score = fit_piece(survey, Kind::kSheet, grown).score});
  }
  std::ranges::sort(options, std::greater(), &Option::score);
  return options;
}

/// A lattice has rows in several directions. This takes the one that agrees with what the user
/// knows, and then the one that scores most, with a preference for a short step.
Piece in_best_direction(const Survey& survey, const std::vector<Member>& grown) {
  using Turn = Slot (*)(Slot);
  constexpr std::array<Turn, 4> kTurns{[](Slot s) { return s; },
                                       [](Slot s) { return Slot{s.column, s.row}; },
                                       [](Slot s) { return Slot{s.row + s.column, s.column}; },
                                       [](Slot s) { return Slot{s.row - s.column, s.column}; }};
  const auto turned = [&](Turn turn, std::size_t most) {
    std::vector<Member> members;
    for (const auto& [slot, find] : grown | std::views::take(most))
      members.push_back({turn(slot), find});
    return fit_piece(survey, Kind::kSheet, members);
  };
  std::array<std::pair<int, double>, kTurns.size()> costs;
  std::ranges::transform(kTurns, costs.begin(), [&](Turn turn) {
    const Piece sheet = turned(turn, kFindsForDirection);
    return std::pair<int, double>(
        disagreements(sheet.shape, survey.known.prior).size(),
        tuning::kLongStepCost * std::log(sheet.trend.step.norm()) - sheet.score);
  });
  return turned(kTurns.at(std::ranges::min_element(costs) - costs.begin()), grown.size());
}

}  // namespace

std::vector<Piece> find_sheets(const Survey& survey) {
  std::vector<Piece> sheets;
  Free free(survey.count(), true);
  const auto is_free = [&](const Member& member) { return free[member.find]; };
  for (bool took_one = true; took_one;) {
    took_one = false;
    for (const auto& [grown, score] : grow_options(survey, free)) {
      // Another direction may gain a little, but does not turn chance into a sheet.
      if (score < -tuning::kNewPiece) break;
      if (!std::ranges::all_of(grown, is_free)) continue;
      Piece sheet = in_best_direction(survey, grown);
      const minefield::Pattern& pattern = sheet.shape.pattern;
      if (sheet.score < tuning::kNewPiece || !survey.admits_step(pattern.spacing) ||
          !survey.admits_step(pattern.row_spacing))
        continue;
      take(sheets.emplace_back(std::move(sheet)), free);
      took_one = true;
    }
  }
  return sheets;
}

}  // namespace sortie::layout
