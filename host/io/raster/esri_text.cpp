// The text of an ESRI ASCII grid, as people save and edit it.

#include <fmt/compile.h>

#include <boost/algorithm/string.hpp>
#include <map>

#include "host/io/raster/formats.hpp"
#include "host/io/raster/grid_reader.hpp"

namespace sortie {
namespace {

bool is_esri_key(const std::string& word) {
  constexpr std::array kKeys{"ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
                             "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};
  return std::ranges::count(kKeys, boost::to_lower_copy(word)) > 0;
}

}  // namespace

bool is_esri_grid(std::string_view text) {
  std::string start(text.substr(0, 1000));
  std::ranges::replace_if(start, boost::is_any_of("\t\""), ' ');
  const std::optional<CellRow> row = RowSplitter(start, ' ').next();
  return row && is_esri_key(row->cells.front());
}

std::string proofread_esri_grid(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace(spaced, '\t', ' ');
  GridReader reader(spaced, ' ');
  std::map<std::string, double> header;
  std::optional<CellRow> row = reader.next();
  for (; row && row->cells.size() == 2 && is_esri_key(row->cells[0]); row = reader.next())
    header[boost::to_lower_copy(row->cells[0])] = reader.number(*row, 1);
  Raster size;
  size.set_size(header["ncols"], header["nrows"]);
  for (const auto& [key, other] :
       {std::pair{"cellsize", "dx"}, {"xllcorner", "xllcenter"}, {"yllcorner", "yllcenter"}}) {
    if (!header.contains(key) && !header.contains(other))
      throw InputError("its header has no {}; add it", key);
  }

  // GDAL would take a leading "nan" for a key, and a NODATA of -3.4e38 for a float's.
  const double nodata = header.contains("nodata_value") ? header["nodata_value"] : NAN;
  constexpr double kPlainNodata = -1234567;
  header["nodata_value"] = kPlainNodata;
  fmt::memory_buffer plain;
  const auto out = std::back_inserter(plain);
  fmt::format_to(out, "ncols {}\nnrows {}\n", size.width, size.height);
  for (const auto& [key, value] : header) {
    if (key != "ncols" && key != "nrows") fmt::format_to(out, "{} {}\n", key, value);
  }
  std::optional<CellRow>
      odd;  // Rows may be wrapped, so a line of another length is no fault as such.
  int lines = 0;
  std::int64_t cells = 0;
  for (; row; row = reader.next(), ++lines) {
    for (std::size_t column = 0; column < row->cells.size(); ++column, ++cells) {
      const double value = reader.number(*row, column);
      fmt::format_to(out, FMT_COMPILE("{} "),
                     std::isnan(value) || is_nodata(value, nodata) ? kPlainNodata : value);
    }
    if (!odd && std::ssize(row->cells) != size.width) odd = row;
  }
  const bool is_whole = cells == std::int64_t{size.width} * size.height;
  if (odd && (!is_whole || lines == size.height))
    throw ragged(odd->line, odd->cells.size(), size.width);
  if (!is_whole)
    throw InputError("it has {} rows, and its header says {}; mend either", lines, size.height);
  return fmt::to_string(plain);
}

}  // namespace sortie
