#pragma once

// Numbers from a table, as people and spreadsheets save one: with commas, semicolons or tabs,
// quotes, decimal commas, a byte-order mark, any line ends, title rows, empty rows and other
// columns.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace sortie {

/// The names that a column may have. Case, spaces and a unit such as "(m)" do not count.
using ColumnNames = std::vector<std::string>;

bool has_name(const std::string& heading, const ColumnNames& names);

struct Sheet {
  std::vector<std::string> headings;  // Of the columns asked for, as written.
  std::vector<std::vector<double>> rows;
  std::vector<std::size_t> lines;  // Of each row, from 1.
};

/// Reads the columns of the first of `layouts` that a heading row has. Throws InputError, with the
/// line and the column, for a cell that is not a number. `advice` ends a complaint about headings.
Sheet read_sheet(std::string_view text, const std::vector<std::vector<ColumnNames>>& layouts,
                 std::string_view advice = "");

}  // namespace sortie
