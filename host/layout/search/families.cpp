#include "host/layout/search/families.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "host/layout/model/bends.hpp"
#include "host/layout/search/parallel_rows.hpp"

namespace sortie::layout {
namespace {

// How many seeds are grown before the best family is taken: in all, and in each gait. No more are
// grown once they have gathered so many finds, since a large family leaves little doubt.
constexpr int kSeedsGrown = 8;
constexpr int kSeedsOfAGait = 3;
constexpr int kFindsGathered = 1000;

/// Whether a chain is part of one of a family's rows, so that it would grow into the same family.
bool is_part_of(const Chain& chain, const Piece& family) {
  const auto slot_of = [&](const Member& member) -> std::optional<Slot> {
    const auto own = std::ranges::find(family.members, member.find, &Member::find);
    return own == family.members.end() ? std::nullopt : std::optional(own->slot);
  };
  const std::optional<Slot> first = slot_of(chain.members.front());
  const std::optional<Slot> last = slot_of(chain.members.back());
  return first && last && first->row == last->row &&
         std::abs(last->column - first->column) == chain.members.back().slot.column;
}

/// The greedy search among some of the finds.
class FamilySearch {
 public:
  FamilySearch(const Survey& survey, Free free, Gaits gaits)
      : survey_(survey), free_(std::move(free)), gaits_(gaits) {
    std::vector<int> seeds;
    for (int find = 0; find < survey.count(); ++find) {
      if (free_[find]) seeds.push_back(find);
    }
    add_chains(seeds);
  }

  [[nodiscard]] const Free& free() const { return free_; }

  [[nodiscard]] std::optional<Piece> best_family() const {
    std::vector<Piece> options;
    std::array<int, kGaits.size()> seeds{};
    int gathered = 0;
    for (const Chain& chain : chains_) {
      if (std::ssize(options) == kSeedsGrown || gathered > kFindsGathered) break;
      if (seeds.at(chain.gait)++ >= kSeedsOfAGait || !survey_.admits_step(chain.step.norm()) ||
          std::ranges::any_of(options,
                              [&](const Piece& option) { return is_part_of(chain, option); }))
        continue;
      gathered += options.emplace_back(grow_family(survey_, free_, chain, chains_, gaits_)).count();
    }
    const auto best = std::ranges::max_element(options, {}, &Piece::score);
    if (best == options.end() || best->score < tuning::kNewPiece) return std::nullopt;
    return *best;
  }

  /// Takes a family's finds, and follows again what is left of the chains that they were in.
  void accept(const Piece& family) {
    take(family, free_);
    const auto is_free = [&](const Member& member) { return free_[member.find]; };
    std::set<int> seeds;
    std::erase_if(chains_, [&](const Chain& chain) {
      if (std::ranges::all_of(chain.members, is_free)) return false;
      for (const Member& member : chain.members) {
        if (is_free(member)) seeds.insert(member.find);
      }
      return true;
    });
    add_chains({seeds.begin(), seeds.end()});
  }

  std::vector<Piece> take_all() {
    std::vector<Piece> families;
    while (const std::optional<Piece> family = best_family())
      accept(families.emplace_back(*family));
    return families;
  }

 private:
  void add_chains(const std::vector<int>& seeds) {
    std::ranges::move(chains_from(survey_, free_, seeds, gaits_), std::back_inserter(chains_));
    std::ranges::sort(chains_, std::greater(), &Chain::score);
  }

  const Survey& survey_;
  Free free_;
  Gaits gaits_;
  std::vector<Chain> chains_;  // Best first.
};

/// A loose gait can take two straight legs for one winding row, or exact and rough rows for one
/// family. So its finds are explained again, paced rows first, and the better score stands.
std::vector<Piece> split_if_better(const Survey& survey, const Piece& family) {
  if (is_paced(family)) return {family};
  Free own(survey.count(), false);
  for (const Member& member : family.members) own[member.find] = true;
  FamilySearch paced(survey, own, Gaits::kPaced);
  std::vector<Piece> parts = paced.take_all();
  if (parts.empty()) return {family};
  std::ranges::move(FamilySearch(survey, paced.free(), Gaits::kAll).take_all(),
                    std::back_inserter(parts));
  if (total_score(survey, parts) <= family.score) return {family};
  return parts;
}

}  // namespace

std::vector<Piece> find_families(const Survey& survey, Free free) {
  FamilySearch search(survey, std::move(free), Gaits::kAll);
  std::vector<Piece> families;
  while (const std::optional<Piece> family = search.best_family()) {
    for (const Piece& part : split_if_better(survey, *family))
      search.accept(families.emplace_back(part));
  }
  return families;
}

}  // namespace sortie::layout
