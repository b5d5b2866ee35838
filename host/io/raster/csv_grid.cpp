// CSV files with a row of cells on each line.

#include <functional>
#include <set>
#include <span>

#include "host/io/raster/formats.hpp"
#include "host/io/raster/grid_reader.hpp"

namespace sortie {
namespace {

/// Whether the values from `first` count up from 0 or 1 in steps of `stride`, while those that are
/// `beside` them do not rise likewise, as they would on a slope.
bool is_numbering(const std::vector<double>& values, int count, int stride, int beside) {
  bool neighbours_rise = true;
  for (int index = 1; index < count; ++index) {
    const std::size_t at = static_cast<std::size_t>(index) * stride;
    if (values[at] != values[0] + index) return false;
    neighbours_rise = neighbours_rise && values[at + beside] > values[at + beside - stride];
  }
  return count > 2 && (values[0] == 0 || values[0] == 1) && !neighbours_rise;
}

/// Whether each row is x, y and a value, for most cells of some grid.
bool is_list_of_points(const Raster& raster) {
  if (raster.width != 3) return false;
  std::set<double> xs;
  std::set<double> ys;
  std::set<std::pair<double, double>> points;
  for (std::size_t first = 0; first < raster.values.size(); first += 3) {
    const double x = raster.values[first];
    const double y = raster.values[first + 1];
    if (std::isnan(x + y) || !points.emplace(x, y).second) return false;
    xs.insert(x);
    ys.insert(y);
  }
  return points.size() >= 6 && xs.size() > 1 && ys.size() > 1 &&
         xs.size() * ys.size() <= 2 * points.size();
}

std::string doubt_about(const Raster& raster) {
  if (raster.height > 1 && is_numbering(raster.values, raster.width, 1, raster.width))
    return "its first row counts 1 by 1, which looks like headings; delete that row, or save a "
           ".npy";
  if (raster.width > 1 && is_numbering(raster.values, raster.height, raster.width, 1))
    return "its first column counts 1 by 1, which looks like an index; delete that column, or save "
           "a .npy";
  if (is_list_of_points(raster))
    return "it looks like a list of x, y and a value; make it a grid, as with gdal_translate "
           "in.xyz out.tif";
  return "";
}

/// The numbers of a row, and how many of them come before its last empty cells.
struct GridRow {
  std::size_t line;
  std::vector<double> values;
  std::size_t filled;
  bool has_gap;
};

std::vector<GridRow> read_grid_rows(std::string_view text) {
  const std::string_view delimiters = "\t;, ";
  const auto* delimiter = std::ranges::find_if(
      delimiters, [&](char each) { return each == ' ' || text.contains(each); });
  GridReader reader(text, *delimiter);
  std::vector<GridRow> rows;
  while (const std::optional<CellRow> row = reader.next()) {
    const std::vector<std::string>& cells = row->cells;
    std::size_t filled = cells.size();
    while (filled > 0 && cells[filled - 1].empty()) --filled;
    if (filled > 0)
      Raster().set_size(static_cast<double>(filled), static_cast<double>(rows.size() + 1));
    std::vector<double> values(cells.size());
    for (std::size_t column = 0; column < cells.size(); ++column)
      values[column] = reader.number(*row, column);
    rows.push_back({row->line, std::move(values), filled,
                    std::ranges::any_of(std::span(cells).first(filled), &std::string::empty)});
  }
  return rows;
}

/// Spreadsheets pad a block of numbers with empty cells. They mean NODATA only where they make it
/// other than a block. Returns the line of an empty row inside a block, which could be either.
std::optional<std::size_t> drop_padding(std::vector<GridRow>& rows) {
  const auto first = std::ranges::find_if(rows, &GridRow::filled);
  if (first == rows.end()) throw InputError("it holds no numbers; check its name");
  const std::size_t width = first->filled;
  if (std::ranges::any_of(rows, [&](const GridRow& row) {
        return row.has_gap || (row.filled > 0 && row.filled != width);
      }))
    return std::nullopt;
  const auto gap = std::ranges::find(first, rows.end(), 0, &GridRow::filled);
  const bool is_inside = std::any_of(gap, rows.end(), std::mem_fn(&GridRow::filled));
  const std::optional line = is_inside ? std::optional(gap->line) : std::nullopt;
  std::erase_if(rows, [](const GridRow& row) { return row.filled == 0; });
  for (GridRow& row : rows) row.values.resize(width);
  return line;
}

/// pandas writes an index and headings unless it is told not to, and leaves their corner empty.
void drop_labels(std::vector<GridRow>& rows) {
  const std::vector<double>& top = rows.front().values;
  if (rows.size() < 2 || top.size() < 3 || !std::isnan(top[0])) return;
  for (std::size_t column = 1; column < top.size(); ++column) {
    if (top[column] != static_cast<double>(column - 1)) return;
  }
  rows.erase(rows.begin());
  for (GridRow& row : rows) row.values.erase(row.values.begin());
}

/// Whether the first row and column are coordinates that rise or fall, with an empty corner.
bool has_axes(const Raster& raster) {
  const auto is_axis = [&](int count, std::size_t stride) {
    const double step = raster.values[2 * stride] - raster.values[stride];
    for (int index = 2; index < count; ++index) {
      const double own = raster.values[index * stride] - raster.values[(index - 1) * stride];
      if (std::isnan(own) || step == 0 || std::abs(own / step - 1) > 1e-3) return false;
    }
    return true;
  };
  return std::min(raster.width, raster.height) > 2 && std::isnan(raster.values[0]) &&
         is_axis(raster.width, 1) && is_axis(raster.height, raster.width);
}

}  // namespace

Raster read_csv_grid(std::string_view text) {
  std::vector<GridRow> rows = read_grid_rows(text);
  const std::optional<std::size_t> empty_line = drop_padding(rows);
  drop_labels(rows);
  Raster raster;
  raster.set_size(static_cast<double>(rows.front().values.size()),
                  static_cast<double>(rows.size()));
  for (const GridRow& row : rows) {
    if (std::ssize(row.values) != raster.width)
      throw ragged(row.line, row.values.size(), raster.width);
    raster.values.insert(raster.values.end(), row.values.begin(), row.values.end());
  }
  if (has_axes(raster))
    throw InputError(
        "its first row and column look like coordinates; delete them, or give a GeoTIFF");
  raster.doubt = empty_line
                     ? fmt::format("line {} is an empty row; delete it, or write NaN in its cells",
                                   *empty_line)
                     : doubt_about(raster);
  return raster;
}

}  // namespace sortie
