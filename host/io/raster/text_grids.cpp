// ESRI ASCII grids, and CSV files with a row of cells on each line.

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <cmath>
#include <map>
#include <string>

#include "host/base/error.hpp"
#include "host/io/raster/formats.hpp"
#include "host/io/table/cells.hpp"

namespace sortie {
namespace {

/// Reads rows of numbers, of which NaN and NA stand for NODATA.
class GridReader {
 public:
  GridReader(std::string_view text, char delimiter) : rows_(text, delimiter), numbers_(delimiter) {
    RowSplitter ahead = rows_;
    const bool has_commas = delimiter != ',' ? text.find(',') != std::string_view::npos
                                             : text.find('"') != std::string_view::npos;
    for (std::optional<CellRow> row;
         has_commas && !numbers_.knows_its_mark() && (row = ahead.next());) {
      for (const std::string& cell : row->cells) numbers_.learn_from(cell);
    }
  }

  std::optional<CellRow> next() {
    std::optional<CellRow> row = rows_.next();
    while (row && row->cells.back().empty()) row->cells.pop_back();
    return row;
  }

  [[nodiscard]] double number(const CellRow& row, std::size_t column) const {
    const std::string& cell = row.cells[column];
    if (cell.size() <= 4 && (boost::iends_with(cell, "nan") || cell == "NA")) return NAN;
    try {
      return numbers_.read(cell);
    } catch (const InputError&) {
      throw InputError(
          "line {}, column {}: \"{:.40}\" is not a number; give one, or NaN for a cell outside the "
          "area, and no headings",
          row.line, column + 1, cell);
    }
  }

  void append(const CellRow& row, std::vector<double>& values) const {
    for (std::size_t column = 0; column < row.cells.size(); ++column)
      values.push_back(number(row, column));
  }

 private:
  RowSplitter rows_;
  NumberReader numbers_;
};

InputError ragged(const CellRow& row, int width) {
  return InputError("it is ragged: line {} has {} values, and a row needs {}; mend that row",
                    row.line, row.cells.size(), width);
}

using EsriHeader = std::map<std::string, double>;

double entry(const EsriHeader& header, const std::string& name) {
  if (!header.contains(name) || std::isnan(header.at(name)))
    throw InputError("its header has no {}; add it", name);
  return header.at(name);
}

Raster::Placement placement_of(const EsriHeader& header) {
  if (header.contains("dx"))
    throw InputError("its cells are not square; resample it to square ones");
  const double size = entry(header, "cellsize");
  const auto centre = [&](const std::string& axis) {
    return header.contains(axis + "llcenter") ? entry(header, axis + "llcenter")
                                              : entry(header, axis + "llcorner") + size / 2;
  };
  constexpr double kFinestMetres = 0.01;
  if (size < kFinestMetres)
    throw InputError(
        "its cellsize is {}, which is no size in metres; if that is degrees, reproject it, as to "
        "UTM",
        size);
  return {.cell_size = size, .first_centre = {centre("x"), centre("y")}};
}

bool is_esri_key(const std::string& word) {
  constexpr std::array kKeys{"ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
                             "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};
  return std::ranges::count(kKeys, boost::to_lower_copy(word)) > 0;
}

/// pandas heads its columns 0, 1, 2, ... unless it is told not to.
void refuse_numbered_columns(const Raster& raster) {
  for (int column = 0; column < raster.width; ++column) {
    if (raster.values[column] != column) return;
  }
  if (raster.width > 2 &&
      std::ranges::any_of(raster.values, [](double value) { return value > 0 && value < 1; }))
    throw InputError("its first row is 0, 1, 2, ..., which looks like headings; delete that row");
}

}  // namespace

bool is_esri_grid(std::string_view text) {
  std::string start(text.substr(0, 1000));
  std::ranges::replace_if(start, boost::is_any_of("\t\""), ' ');
  const std::optional<CellRow> row = RowSplitter(start, ' ').next();
  return row && is_esri_key(row->cells.front());
}

Raster read_esri_grid(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace(spaced, '\t', ' ');
  GridReader reader(spaced, ' ');
  EsriHeader header;
  std::optional<CellRow> row = reader.next();
  for (; row && row->cells.size() == 2 && is_esri_key(row->cells[0]); row = reader.next())
    header[boost::to_lower_copy(row->cells[0])] = reader.number(*row, 1);

  Raster raster;
  raster.set_size(entry(header, "ncols"), entry(header, "nrows"));
  raster.placement = placement_of(header);
  std::optional<CellRow>
      odd;  // Rows may be wrapped, so a line of another length is no fault as such.
  int lines = 0;
  for (; row; row = reader.next(), ++lines) {
    reader.append(*row, raster.values);
    if (!odd && std::ssize(row->cells) != raster.width) odd = row;
  }
  const bool is_whole = std::ssize(raster.values) == raster.width * raster.height;
  if (odd && (!is_whole || lines == raster.height)) throw ragged(*odd, raster.width);
  if (!is_whole)
    throw InputError("it has {} rows, and its header says {}; mend either", lines, raster.height);
  if (header.contains("nodata_value")) {
    // Some programs write a float's NODATA to fewer digits in the cells than in the header.
    const double nodata = header["nodata_value"];
    std::ranges::replace_if(
        raster.values,
        [&](double value) { return std::abs(value - nodata) <= 1e-6 * std::abs(nodata); }, NAN);
  }
  return raster;
}

Raster read_csv_grid(std::string_view text) {
  const std::string_view delimiters = "\t;, ";
  const auto* delimiter = std::ranges::find_if(delimiters, [&](char each) {
    return each == ' ' || text.find(each) != std::string_view::npos;
  });
  GridReader reader(text, *delimiter);
  Raster raster;
  while (const std::optional<CellRow> row = reader.next()) {
    reader.append(*row, raster.values);
    if (raster.height > 0 && std::ssize(row->cells) != raster.width)
      throw ragged(*row, raster.width);
    raster.set_size(static_cast<double>(row->cells.size()), raster.height + 1);
  }
  if (raster.values.empty()) throw InputError("it holds no numbers; check its name");
  refuse_numbered_columns(raster);
  return raster;
}

}  // namespace sortie
