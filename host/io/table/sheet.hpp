#pragma once

// A table as people save one: a workbook's sheet, or text with commas, semicolons or tabs, quotes,
// decimal commas, a byte-order mark, any line ends, title rows, empty rows and other columns.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "host/base/error.hpp"
#include "host/config/source.hpp"
#include "host/io/table/cells.hpp"
#include "host/io/table/heading.hpp"

namespace sortie {

/// The columns that a table must have, in one of the ways to write it.
using ColumnLayout = std::vector<ColumnNames>;

struct Sheet {
  std::vector<std::string> headings;
  std::vector<CellRow> rows;         // Each has a cell for every heading.
  std::size_t layout = 0;            // Which one the headings have.
  std::vector<std::size_t> columns;  // Where that layout's are.
  NumberReader numbers;

  /// Calls `read` with a cell, and puts its line and column ahead of any complaint.
  template <class Read>
  [[nodiscard]] auto read_cell(const CellRow& row, std::size_t column, const Read& read) const {
    return reading(fmt::format("line {}, column {} ({})", row.line, column + 1, headings[column]),
                   [&] { return read(row.cells[column]); });
  }
  [[nodiscard]] double number(const CellRow& row, std::size_t column) const {
    return read_cell(row, column, [&](const std::string& cell) { return numbers.read(cell); });
  }
};

/// The table under the first heading row that has one of `layouts`, of which earlier ones are
/// preferred. `advice` ends a complaint about headings.
Sheet read_sheet(const Source& source, const std::vector<ColumnLayout>& layouts,
                 std::string_view advice = "");

}  // namespace sortie
