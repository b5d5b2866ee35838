#include "host/io/table/sheet.hpp"

#include <gmock/gmock.h>

#include "tests/support/flying.hpp"

namespace sortie::testing {
namespace {

std::vector<std::vector<double>> rows_of(std::string_view text) {
  const Sheet sheet = read_sheet(Source::holding(std::string(text)), {{{"x"}, {"y"}}});
  std::vector<std::vector<double>> rows(sheet.rows.size());
  std::ranges::transform(sheet.rows, rows.begin(), [&](const CellRow& row) {
    return std::vector{sheet.number(row, sheet.columns[0]), sheet.number(row, sheet.columns[1])};
  });
  return rows;
}

TEST(Sheet, IsTheSameHoweverItWasSaved) {
  const char* untidy =
      "Found mines, May\n\n# by team 2\nid\tY (m)\tnote, if any\tx_m\n\t\t\t\na\t-2\t\"5\"\" "
      "deep;\nwet\"\t1234,5\n\nb\t3,125\t\t0,25";
  for (const char* text : {
           "x,y\n1234.5,-2\n0.25,3.125\n",
           "\xEF\xBB\xBFX;Y\r\n1234,5;-2\r\n0,25;3,125\r\n",
           untidy,
           "sep=;\r x ; y ;\r 1.234,5 ; \u22122 ;\r+0,25;3,125;\r",
           "\"x\",\"y\"\n\"1,234.5\",-2\n.25,3125e-3\n",
           "x,y\n\"1 234,5\",-2\n\"0,25\",\"3,125\"\n",
           "x   y\n1234.5  -2\n  0.25 3.125\n",
           "# x,y\n1234.5,-2\n0.25,3.125\n",
           "# x y\n1234.5 -2\n0.25 3.125\n",
           "id,x,y\na,1234.5,-2\n# b,7,7\nc,0.25,3.125\n",
           "id,x,y\n# 1,1234.5,-2\n# 2,0.25,3.125\n# the end\n",
           "local_x,local_y\n1234.5,-2\n0.25,3.125\n",
       }) {
    EXPECT_EQ(rows_of(text), (std::vector<std::vector<double>>{{1234.5, -2}, {0.25, 3.125}}))
        << text;
  }
}

TEST(Heading, GivesItsUnitOfLengthOrIsRefused) {
  for (const auto& [heading, metres] :
       std::vector<std::pair<std::string, double>>{{"Range (km)", 1000},
                                                   {"range_ft", 0.3048},
                                                   {"Range [nautical miles]", 1852},
                                                   {"range in NM", 1852},
                                                   {"Easting (US survey feet)", 1200.0 / 3937},
                                                   {"X (m E)", 1},
                                                   {"range/yd", 0.9144}})
    EXPECT_DOUBLE_EQ(length_unit_of(heading).value_or(0), metres) << heading;
  for (const char* heading : {"x", "Easting (UTM 36N)", "Easting (OSGB)", "Range (slant)"})
    EXPECT_FALSE(length_unit_of(heading)) << heading;
  for (const char* heading : {"Range (furlongs)", "x (px)", "Range (kn)"})
    EXPECT_THAT(complaint_of([&] { length_unit_of(heading); }),
                ::testing::HasSubstr("no known unit"));
}

TEST(Sheet, NamesWhatItCannotRead) {
  for (const auto& [text, complaint] : std::vector<std::pair<std::string, std::string>>{
           {"", "no row has the headings x and y"},
           {"1,2\n3,4\n", "no row has the headings"},
           {"id,x,y\na,1,2\n\nb,1,n/a\n", "line 4, column 3 (y): \"n/a\" is not a number"},
           {"x,y\n1\n", "line 2, column 2 (y): the cell is empty"},
           {"x,y\n#DIV/0!,2\n", "line 2, column 1"},
           {"x,y\n1,nan\n", "is not a number"},
           {"x,y\n1,5,2,5\n", "line 2 has 4 cells"},
           {"x;y\n1,5;2.5\n", "\"2.5\" is not a number such as 12,5"},
           {"x\ty\n1,234\t2\n", "may have a decimal comma"},
           {"x,X,y\n1,2,3\n", "mean the same"},
           {"x,y\n\"1,2\n", "never closed"},
           {std::string("\xFF\xFEx\0,\0y\0", 8), "save it as CSV UTF-8"},
       }) {
    EXPECT_THAT(complaint_of([&text = text] { rows_of(text); }), ::testing::HasSubstr(complaint));
  }
}

}  // namespace
}  // namespace sortie::testing
