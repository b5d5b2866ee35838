#include "host/io/table/sheet.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string.hpp>
#include <cmath>

#include "host/base/error.hpp"
#include "host/io/table/cells.hpp"

namespace sortie {
namespace {

constexpr std::array kDelimiters{'\t', ';', '|', ',', ' '};
constexpr int kMostTitleRows = 50;

std::string canonical(std::string name) {
  name.resize(std::min(name.find_first_of("(["), name.size()));
  boost::to_lower(name);
  std::ranges::replace_if(name, boost::is_any_of("_-"), ' ');
  boost::trim(name);
  for (const std::string_view unit : {" m", " deg", " dd"}) {
    if (name.ends_with(unit)) name.resize(name.size() - unit.size());
  }
  std::erase(name, ' ');
  return name;
}

/// Where a heading row has each of a layout's columns, if it has them all.
std::optional<std::vector<std::size_t>> find_columns(const CellRow& heading,
                                                     const std::vector<ColumnNames>& layout) {
  std::vector<std::vector<std::size_t>> matches;
  for (const ColumnNames& names : layout) {
    std::vector<std::size_t>& found = matches.emplace_back();
    for (std::size_t column = 0; column < heading.cells.size(); ++column) {
      if (has_name(heading.cells[column], names)) found.push_back(column);
    }
    if (found.empty()) return std::nullopt;
  }
  std::vector<std::size_t> columns;
  for (const std::vector<std::size_t>& found : matches) {
    if (found.size() > 1) {
      throw InputError(R"(line {}: the columns "{}" and "{}" mean the same; rename one)",
                       heading.line, heading.cells[found[0]], heading.cells[found[1]]);
    }
    columns.push_back(found.front());
  }
  return columns;
}

void read_body(RowSplitter& splitter, char delimiter, const CellRow& heading,
               const std::vector<std::size_t>& columns, Sheet& sheet) {
  std::vector<CellRow> rows;
  NumberReader numbers(delimiter);
  while (std::optional<CellRow> row = splitter.next()) {
    while (row->cells.back().empty()) row->cells.pop_back();
    if (row->cells.size() > heading.cells.size()) {
      throw InputError(
          "line {} has {} cells, and the headings have {}; put quotes around a cell that holds a "
          "\"{}\"",
          row->line, row->cells.size(), heading.cells.size(), delimiter);
    }
    row->cells.resize(heading.cells.size());
    for (const std::size_t column : columns) numbers.learn_from(row->cells[column]);
    rows.push_back(std::move(*row));
  }
  for (const std::size_t column : columns) sheet.headings.push_back(heading.cells[column]);
  for (const CellRow& row : rows) {
    sheet.lines.push_back(row.line);
    std::vector<double>& values = sheet.rows.emplace_back();
    for (const std::size_t column : columns) {
      values.push_back(reading(
          fmt::format("line {}, column {} ({})", row.line, column + 1, heading.cells[column]),
          [&] { return numbers.read(row.cells[column]); }));
    }
  }
}

}  // namespace

bool has_name(const std::string& heading, const ColumnNames& names) {
  return std::ranges::count(names, canonical(heading), canonical) > 0;
}

Sheet read_sheet(std::string_view text, const std::vector<std::vector<ColumnNames>>& layouts,
                 std::string_view advice) {
  for (const char delimiter : kDelimiters) {
    if (delimiter != ',' && text.find(delimiter) == std::string_view::npos) continue;
    RowSplitter splitter(text, delimiter);
    for (int count = 0; count < kMostTitleRows; ++count) {
      const std::optional<CellRow> heading = splitter.next();
      if (!heading) break;
      for (const std::vector<ColumnNames>& layout : layouts) {
        const auto columns = find_columns(*heading, layout);
        if (!columns) continue;
        Sheet sheet;
        read_body(splitter, delimiter, *heading, *columns, sheet);
        return sheet;
      }
    }
  }
  std::vector<std::string> wanted;
  for (const std::vector<ColumnNames>& layout : layouts) {
    std::vector<std::string> firsts(layout.size());
    std::ranges::transform(layout, firsts.begin(),
                           [](const ColumnNames& names) { return names.front(); });
    wanted.push_back(fmt::format("{}", fmt::join(firsts, " and ")));
  }
  throw InputError("no row has the headings {}; add them{}", fmt::join(wanted, ", or "), advice);
}

}  // namespace sortie
