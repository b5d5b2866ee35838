// Which pieces are found in fields whose layout is known, and in random points.

#include "host/layout/search/layout.hpp"

#include <gtest/gtest.h>

#include "host/backend/cpu.hpp"
#include "host/layout/map/mine_map.hpp"
#include "host/layout/search/clusters.hpp"
#include "tests/layout/fields.hpp"

namespace sortie::layout {
namespace {

using testing::lay;
using testing::PacedRow;

class Fields : public ::testing::Test {
 protected:
  static Layout layout_of(const Survey& survey) {
    return find_layout(survey, instruction_set("").isa);
  }
  static Explanation pattern_in(const std::vector<Vec>& finds) {
    const Layout layout = layout_of({finds, {}});
    EXPECT_EQ(layout.verdict, Verdict::kPattern);
    return layout.explanations.at(0);
  }
  static bool holds(const Place& place, const Vec& mine) {
    return place.mine.chi_square(mine) <= chi_square_holding(kEllipseShare);
  }

  std::mt19937 random{5};
};

TEST_F(Fields, OneRow) {
  const Piece row = pattern_in(lay({{{0, 0}, 3, 20, 0.4}}, random)).pieces.at(0);
  EXPECT_EQ(row.count(), 20);
  EXPECT_EQ(row.shape.pattern.rows, 1);
  EXPECT_NEAR(row.shape.pattern.spacing, 3, 4 * row.shape.pattern_errors(minefield::kSpacing));
  EXPECT_NEAR(row.shape.pattern.heading, 0.4, 0.01);
}

TEST_F(Fields, RowsWithAnyGapsAndStarts) {
  const Explanation found =
      pattern_in(lay({{{0, 0}, 1, 30}, {{7.3, 12}, 1, 25}, {{-2.6, 17}, 1, 28}}, random));
  ASSERT_EQ(found.pieces.size(), 1);
  EXPECT_EQ(found.pieces[0].shape.pattern.rows, 3);
  EXPECT_GE(found.finds_on_rows(), 80);
  EXPECT_NEAR(found.pieces[0].shape.pattern.spacing, 1, 0.02);
}

TEST_F(Fields, RowsAtIrregularIntervals) {
  std::uniform_real_distribution interval(2.0, 8.0);
  std::vector<PacedRow> mines;
  for (const double y : {0, 10, 20}) {
    for (double x = 0; std::ssize(mines) < 1.5 * (y + 10); x += interval(random))
      mines.push_back({{x, y}, 0, 1});
  }
  const Piece rows = pattern_in(lay(mines, random)).pieces.at(0);
  EXPECT_EQ(rows.shape.pattern.rows, 3);
  EXPECT_GT(rows.shape.noise.step, tuning::kIrregularStep * rows.shape.pattern.spacing);
}

TEST_F(Fields, AreFollowedRoundABend) {
  constexpr double kBend = 35 * math::kDegree;
  std::vector<PacedRow> rows(4);
  for (int row = 0; row < 4; ++row)
    rows[row] = {{-8 * row * std::tan(kBend / 2), 8 * row}, 5, 24, 0, 11, kBend};
  std::vector<Vec> found;
  std::vector<Vec> hidden;
  for (const Vec& mine : lay(rows, random)) (mine.x() < 78 ? found : hidden).push_back(mine);
  const Survey survey(found, {}, region_of({{-10, -15}, {78, 70}}));
  const MineMap map(survey, layout_of(survey), region_of({{78, -15}, {130, 90}}));
  const auto held = std::ranges::count_if(hidden, [&](const Vec& mine) {
    return std::ranges::any_of(map.places(), [&](const Place& each) { return holds(each, mine); });
  });
  EXPECT_GE(held, 0.9 * hidden.size());
}

TEST_F(Fields, RowsThatAllEndInSearchedGroundHaveEnded) {
  const Survey survey(lay({{{0, 0}, 4, 15}, {{1, 7}, 4, 15}, {{2, 18}, 4, 15}}, random), {},
                      region_of({{-5, -30}, {64, 50}}));
  const MineMap map(survey, layout_of(survey), region_of({{-60, -60}, {120, 80}}));
  for (const Place& place : map.places()) EXPECT_LT(place.probability, 0.1);
}

TEST_F(Fields, TwoPanels) {
  std::vector<PacedRow> rows;
  for (int row = 0; row < 4; ++row) {
    rows.push_back({{2 * (row % 2), 6 * row}, 4, 14});
    rows.push_back({Vec(70, 10) + 6 * row * left(unit(0.5)), 3, 10, 0.5});
  }
  const Explanation found = pattern_in(lay(rows, random));
  ASSERT_EQ(found.pieces.size(), 2);
  EXPECT_NEAR(found.pieces[0].shape.pattern.spacing, 4, 0.1);
  EXPECT_NEAR(found.pieces[1].shape.pattern.spacing, 3, 0.1);
}

TEST_F(Fields, AWarpedLatticeAmongStrays) {
  std::vector<PacedRow> mines;
  for (int row = 0; row < 18; ++row) {
    for (int column = 0; column < 18; ++column)
      mines.push_back(
          {{5 * column + 2 * std::sin(row / 5.0), 7 * row + 2 * std::sin(column / 6.0)}, 0, 1});
  }
  std::vector<Vec> finds = lay(mines, random);
  std::ranges::copy(testing::hard_core(80, 0, random), std::back_inserter(finds));
  const Piece sheet = pattern_in(finds).pieces.at(0);
  EXPECT_EQ(sheet.kind, Kind::kSheet);
  EXPECT_NEAR(sheet.count(), 324, 5);
  EXPECT_NEAR(sheet.shape.pattern.spacing * sheet.shape.pattern.row_spacing, 35, 0.5);
}

TEST_F(Fields, StripsOfClusters) {
  std::vector<PacedRow> bases;
  for (const double centre : {0, 18}) {
    bases.push_back({{0, centre + 3}, 6, 9});
    bases.push_back({{3, centre - 3}, 6, 9});
  }
  std::vector<Vec> finds = lay(bases, random);
  EXPECT_FALSE(clusters_in({finds, {}}, pattern_in(finds)));
  std::vector<PacedRow> guards;
  for (std::size_t base = 0; base < finds.size(); ++base) {
    for (const double along : {-1, 1})
      guards.push_back({finds[base] + Vec(along, base / 9 % 2 == 0 ? 1 : -1), 0, 1});
  }
  std::ranges::copy(lay(guards, random), std::back_inserter(finds));
  const Clusters clusters = clusters_in({finds, {}}, pattern_in(finds)).value();
  EXPECT_EQ(clusters.strips, 2);
  EXPECT_NEAR(clusters.mines_each, 3, 0.2);
}

TEST_F(Fields, RandomPointsHaveNoPattern) {
  int ambiguous = 0;
  for (const double cover : {0.0, 0.25, 0.4}) {
    for (const auto& [count, times] : {std::pair{8, 30}, {15, 30}, {40, 20}, {400, 2}}) {
      for (int time = 0; time < times; ++time) {
        const Verdict verdict = layout_of({testing::hard_core(count, cover, random), {}}).verdict;
        EXPECT_NE(verdict, Verdict::kPattern) << count << " points";
        ambiguous += static_cast<int>(verdict == Verdict::kAmbiguous);
      }
    }
  }
  EXPECT_LE(ambiguous, 3);
}

TEST_F(Fields, ProbabilitiesComeTrueWhereHalfTheSlotsAreEmpty) {
  std::bernoulli_distribution is_laid(0.5);
  double stated = 0;
  double came_true = 0;
  double places = 0;
  for (int field = 0; field < 20; ++field) {
    std::vector<Vec> found;
    std::vector<Vec> hidden;
    for (const Vec& mine :
         lay({{{0, 0}, 5, 24}, {{2, 8}, 5, 24}, {{1, 19}, 5, 24}, {{3, 26}, 5, 24}}, random)) {
      if (is_laid(random)) (mine.x() < 80 ? found : hidden).push_back(mine);
    }
    const Survey survey(found, {}, region_of({{-2, -15}, {80, 40}}));
    const MineMap map(survey, layout_of(survey), region_of({{80, -15}, {105, 40}}));
    for (const Place& place : map.places()) {
      ++places;
      stated += place.probability;
      came_true += static_cast<int>(
          std::ranges::any_of(hidden, [&](const Vec& mine) { return holds(place, mine); }));
    }
  }
  ASSERT_GT(places, 300);
  EXPECT_NEAR(stated / places, came_true / places, 4 * std::sqrt(0.25 / places));
}

}  // namespace
}  // namespace sortie::layout
