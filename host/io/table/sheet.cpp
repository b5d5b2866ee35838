#include "host/io/table/sheet.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <functional>
#include <span>

#include "host/io/geo/layer.hpp"

namespace sortie {
namespace {

constexpr std::array kDelimiters{'\t', ';', '|', ',', ' '};
constexpr std::size_t kMostTitleRows = 50;
constexpr std::size_t kLargestTextBytes = std::size_t{16} << 20;

/// One way to see a file as rows: its text cut at one delimiter, or one of its sheets.
struct Cut {
  std::string name;
  char delimiter;
  std::function<std::vector<CellRow>(std::size_t most)> rows;  // The first that are not blank.
};

std::vector<Cut> cuts_of_text(std::string_view text) {
  if (text.size() > kLargestTextBytes)
    throw InputError("the table is over {} MB; save only the rows that you need",
                     kLargestTextBytes >> 20);
  std::vector<Cut> cuts;
  for (const char delimiter : kDelimiters) {
    if (delimiter != ',' && !text.contains(delimiter)) continue;
    cuts.push_back({"", delimiter, [=](std::size_t most) {
                      std::vector<CellRow> rows;
                      RowSplitter splitter(text, delimiter);
                      for (std::optional<CellRow> row;
                           rows.size() < most && (row = splitter.next());) {
                        if (row->is_blank()) continue;
                        most += static_cast<std::size_t>(row->is_comment() && most != SIZE_MAX);
                        rows.push_back(std::move(*row));
                      }
                      return rows;
                    }});
  }
  return cuts;
}

std::vector<Cut> cuts_of_workbook(const Source& source) {
  std::vector<Cut> cuts;
  for (const Layer& sheet : read_layers(source)) {
    std::vector<CellRow> rows;
    for (const Feature& feature : sheet.features) {
      CellRow row{.line = feature.number, .cells = {}};
      for (const Json& value : feature.values) row.cells.push_back(tidied_cell(value));
      if (!row.is_blank()) rows.push_back(std::move(row));
    }
    cuts.push_back({sheet.name, '\t', [rows = std::move(rows)](std::size_t most) {
                      const auto first = std::span(rows).first(std::min(most, rows.size()));
                      return std::vector(first.begin(), first.end());
                    }});
  }
  return cuts;
}

using Match = bool (*)(const std::string& heading, const ColumnNames& names);

/// Where a heading row has each of a layout's columns, if it has them all.
std::optional<std::vector<std::size_t>> find_columns(const CellRow& heading,
                                                     const ColumnLayout& layout, Match match) {
  std::vector<std::vector<std::size_t>> matches;
  for (const ColumnNames& names : layout) {
    std::vector<std::size_t>& found = matches.emplace_back();
    for (std::size_t column = 0; column < heading.cells.size(); ++column) {
      if (match(heading.cells[column], names)) found.push_back(column);
    }
    if (found.empty()) return std::nullopt;
    // A user who names "X (ft)" has chosen it over "X (m)".
    const auto exact = std::ranges::find(heading.cells, names.front());
    if (exact != heading.cells.end() && exact->find_first_of("([") != std::string::npos)
      found = {static_cast<std::size_t>(exact - heading.cells.begin())};
  }
  std::vector<std::size_t> columns;
  for (const std::vector<std::size_t>& found : matches) {
    if (found.size() > 1) {
      throw InputError(R"(line {}: the columns "{}" and "{}" mean the same; rename one)",
                       heading.line, heading.cells[found[0]], heading.cells[found[1]]);
    }
    if (std::ranges::count(columns, found.front()) > 0) return std::nullopt;
    columns.push_back(found.front());
  }
  return columns;
}

/// Rows that start with "# " are comments, unless all do: then it is how their ids are written.
void drop_comments(std::vector<CellRow>& rows, std::size_t column) {
  if (std::ranges::all_of(rows, &CellRow::is_comment)) {
    std::erase_if(rows, [&](const CellRow& row) {
      return column >= row.cells.size() ||
             row.cells[column].find_first_of("0123456789") == std::string::npos;
    });
  } else {
    std::erase_if(rows, std::mem_fn(&CellRow::is_comment));
  }
}

void read_body(const Cut& cut, std::size_t heading_line, Sheet& sheet) {
  sheet.rows = cut.rows(SIZE_MAX);
  std::erase_if(sheet.rows, [&](const CellRow& row) { return row.line <= heading_line; });
  drop_comments(sheet.rows, sheet.columns.back());
  for (CellRow& row : sheet.rows) {
    while (row.cells.back().empty()) row.cells.pop_back();
    if (row.cells.size() > sheet.headings.size()) {
      throw InputError(
          "line {} has {} cells, and the headings have {}; put quotes around a cell that holds a "
          "\"{}\"",
          row.line, row.cells.size(), sheet.headings.size(), cut.delimiter);
    }
    row.cells.resize(sheet.headings.size());
    for (const std::size_t column : sheet.columns) sheet.numbers.learn_from(row.cells[column]);
  }
}

/// How hard to look for the headings. NumPy writes them as a comment.
struct Search {
  Match match;
  bool in_comments;
  std::size_t fewest_columns;
};
/// One word, such as "Position", is more easily a title than two are, so it is tried last.
constexpr std::array<Search, 5> kSearches{{{has_name, false, 2},
                                           {has_name, true, 2},
                                           {has_name_loosely, false, 2},
                                           {has_name_loosely, true, 2},
                                           {has_name, false, 1}}};

std::optional<Sheet> find_table(const Cut& cut, const std::vector<ColumnLayout>& layouts,
                                Search search) {
  for (CellRow& heading : cut.rows(kMostTitleRows)) {
    if (heading.is_comment() != search.in_comments) continue;
    if (search.in_comments && cut.delimiter == ' ') heading.cells.erase(heading.cells.begin());
    for (std::size_t layout = 0; layout < layouts.size(); ++layout) {
      if (layouts[layout].size() < search.fewest_columns) continue;
      const auto columns = find_columns(heading, layouts[layout], search.match);
      if (!columns) continue;
      Sheet sheet{heading.cells, {}, layout, *columns, NumberReader(cut.delimiter)};
      read_body(cut, heading.line, sheet);
      return sheet;
    }
  }
  return std::nullopt;
}

std::optional<Sheet> find_table_among(std::span<const Cut> cuts,
                                      const std::vector<ColumnLayout>& layouts, Search search,
                                      const Source& source) {
  for (auto cut = cuts.begin(); cut != cuts.end(); ++cut) {
    std::optional<Sheet> sheet = find_table(*cut, layouts, search);
    if (!sheet) continue;
    for (auto other = cut + 1; is_workbook(source) && other != cuts.end(); ++other) {
      if (find_table(*other, layouts, search))
        throw InputError(
            R"(the sheets "{}" and "{}" both have such a table; name one, as in {}#{})", cut->name,
            other->name, source.path, cut->name);
    }
    return sheet;
  }
  return std::nullopt;
}

InputError no_headings(const std::vector<ColumnLayout>& layouts, std::string_view advice) {
  std::vector<std::string> wanted;
  for (const ColumnLayout& layout : layouts) {
    std::vector<std::string> firsts(layout.size());
    std::ranges::transform(layout, firsts.begin(),
                           [](const ColumnNames& names) { return names.front(); });
    wanted.push_back(fmt::format("{}", fmt::join(firsts, " and ")));
  }
  return InputError("no row has the headings {}; add them{}", fmt::join(wanted, ", or "), advice);
}

}  // namespace

Sheet read_sheet(const Source& source, const std::vector<ColumnLayout>& layouts,
                 std::string_view advice) {
  const std::vector<Cut> cuts =
      is_workbook(source) ? cuts_of_workbook(source) : cuts_of_text(source.contents());
  // Spaces part the words of a heading too, so they part columns only if nothing else will do.
  const auto spaced = std::ranges::find(cuts, ' ', &Cut::delimiter);
  for (const std::span some : {std::span(cuts.begin(), spaced), std::span(spaced, cuts.end())}) {
    for (const Search& search : kSearches) {
      if (std::optional<Sheet> sheet = find_table_among(some, layouts, search, source))
        return std::move(*sheet);
    }
  }
  throw no_headings(layouts, advice);
}

}  // namespace sortie
