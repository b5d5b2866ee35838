#pragma once

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <cmath>
#include <optional>
#include <string>

#include "host/base/error.hpp"
#include "host/io/table/cells.hpp"

namespace sortie {

/// Reads rows of numbers, in which NaN, NA and an empty cell stand for NODATA.
class GridReader {
 public:
  GridReader(std::string_view text, char delimiter) : rows_(text, delimiter), numbers_(delimiter) {
    RowSplitter ahead = rows_;
    const bool has_commas = delimiter != ',' ? text.contains(',') : text.contains('"');
    for (std::optional<CellRow> row;
         has_commas && !numbers_.knows_its_mark() && (row = ahead.next());) {
      for (const std::string& cell : row->cells) numbers_.learn_from(cell);
    }
  }

  std::optional<CellRow> next() {
    std::optional<CellRow> row = rows_.next();
    while (row && row->is_comment()) row = rows_.next();
    return row;
  }

  [[nodiscard]] double number(const CellRow& row, std::size_t column) const {
    const std::string& cell = row.cells[column];
    if (cell.size() <= 4 && (cell.empty() || boost::iends_with(cell, "nan") || cell == "NA"))
      return NAN;
    try {
      return numbers_.read(cell);
    } catch (const InputError&) {
      throw InputError(
          "line {}, column {}: \"{:.40}\" is not a number; give one, or NaN for a cell outside the "
          "area, and no headings",
          row.line, column + 1, cell);
    }
  }

 private:
  RowSplitter rows_;
  NumberReader numbers_;
};

inline InputError ragged(std::size_t line, std::size_t values, int width) {
  return InputError("it is ragged: line {} has {} values, and a row needs {}; mend that row", line,
                    values, width);
}

}  // namespace sortie
