#include "host/io/places/angle_column.hpp"

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <cmath>
#include <regex>

namespace sortie {
namespace {

/// The sign that a text's words give an axis: 1, -1, or 0 if they name neither hemisphere or both.
int hemisphere_in(const std::string& text, Axis axis) {
  const std::vector<std::string> words = words_of(text);
  const auto has = [&](const ColumnNames& names) {
    return std::ranges::find_first_of(words, names) == words.end() ? 0 : 1;
  };
  if (axis == Axis::kLatitude)
    return has({"n", "north", "nord", "norte", "ne", "nw"}) -
           has({"s", "south", "sud", "sur", "sul", "se", "sw"});
  return has({"e", "east", "est", "este", "ost", "ne", "se"}) -
         has({"w", "west", "ouest", "oeste", "ovest", "nw", "sw"});
}

/// A column of N and S may as well mean "no" and "sí". So it counts if its heading says what it is,
/// or if both coordinates are followed by their letters.
std::optional<std::size_t> column_of_letters(const Sheet& sheet, Axis axis) {
  const auto holds_letters = [&](std::size_t column, Axis of) {
    return column < sheet.headings.size() && std::ranges::any_of(
                                                 sheet.rows,
                                                 [&](const CellRow& row) {
                                                   return words_of(row.cells[column]).size() == 1 &&
                                                          hemisphere_in(row.cells[column], of) != 0;
                                                 });
  };
  static const std::regex telling("ns|ew|we|.{0,30}hem.{0,30}|(gps)?(lat|lon|lng).{0,30}");
  for (std::size_t column = 0; column < sheet.headings.size(); ++column) {
    if (std::ranges::count(sheet.columns, column) == 0 &&
        std::regex_match(boost::join(words_of(sheet.headings[column]), ""), telling) &&
        holds_letters(column, axis))
      return column;
  }
  if (holds_letters(sheet.columns[0] + 1, Axis::kLongitude) &&
      holds_letters(sheet.columns[1] + 1, Axis::kLatitude))
    return sheet.columns[static_cast<std::size_t>(axis)] + 1;
  return std::nullopt;
}

/// The next column, if it is headed as in "lat_min" after "lat_deg".
std::optional<std::size_t> next_part(const Sheet& sheet, std::size_t column,
                                     std::string_view names) {
  if (column + 1 == sheet.headings.size()) return std::nullopt;
  const std::string heading = boost::join(words_of(sheet.headings[column + 1]), "").substr(0, 100);
  if (!std::regex_match(heading,
                        std::regex(fmt::format("((lat|lon|lng)(itude|gitude|g)?)?({})", names))))
    return std::nullopt;
  return column + 1;
}

bool is_plain_number(std::string_view cell) {
  return cell.find_first_not_of("0123456789+-.,eE") == std::string_view::npos &&
         cell.find_last_of("eE") != 0 && !cell.ends_with('E') && !cell.ends_with('e') &&
         std::ranges::count(cell, '-') < 2;
}

}  // namespace

AngleColumn::AngleColumn(const Sheet& sheet, Axis axis)
    : sheet_(sheet),
      axis_(axis),
      column_(sheet.columns[static_cast<std::size_t>(axis)]),
      is_headed_south_or_west_(hemisphere_in(sheet.headings[column_], axis) < 0),
      letters_(column_of_letters(sheet, axis)),
      minutes_(next_part(sheet, column_, "mm?|mins?|minutes")) {
  // Beside degrees with decimals, such a column is something else.
  if (std::ranges::any_of(sheet.rows, [&](const CellRow& row) {
        return row.cells[column_].find_first_of(".,") != std::string::npos;
      }))
    minutes_.reset();
  if (minutes_) seconds_ = next_part(sheet, *minutes_, "ss?|secs?|seconds");
  const std::vector<std::string> words = words_of(sheet.headings[column_]);
  // It is west in Spanish and French, and east in German.
  if (axis == Axis::kLongitude && std::ranges::count(words, "o") > 0)
    throw InputError("the O of \"{}\" may be east or west; write E or W", sheet.headings[column_]);
}

bool AngleColumn::is_south_or_west(const CellRow& row) const {
  if (!letters_) return is_headed_south_or_west_;
  return sheet_.read_cell(row, *letters_, [&](const std::string& cell) {
    const int sign = hemisphere_in(cell, axis_);
    if (sign == 0) throw InputError("\"{:.40}\" is no hemisphere; give N, S, E or W", cell);
    return sign < 0;
  });
}

WrittenAngle AngleColumn::read(const CellRow& row) const {
  WrittenAngle angle = sheet_.read_cell(row, column_, [&](std::string cell) {
    for (const std::optional<std::size_t>& part : {minutes_, seconds_}) {
      if (part) cell += " " + row.cells[*part];
    }
    return is_plain_number(cell) ? WrittenAngle{sheet_.numbers.read(cell)}
                                 : read_angle(cell, axis_);
  });
  if (!angle.has_hemisphere && is_south_or_west(row)) angle.degrees = -std::abs(angle.degrees);
  return angle;
}

}  // namespace sortie
