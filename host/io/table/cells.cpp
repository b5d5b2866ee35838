#include "host/io/table/cells.hpp"

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <charconv>
#include <cmath>

#include "host/base/error.hpp"

namespace sortie {
namespace {

/// Whether the marks in the whole part of a number stand between its thousands.
bool is_grouped(std::string_view whole, char mark) {
  whole.remove_prefix(std::min(whole.find_first_not_of("+-"), whole.size()));
  for (std::size_t place = 0; place < whole.size(); ++place) {
    if ((whole[whole.size() - 1 - place] == mark) != (place % 4 == 3)) return false;
  }
  return whole.size() % 4 != 0 && !whole.starts_with('0');
}

}  // namespace

bool CellRow::is_blank() const { return std::ranges::all_of(cells, &std::string::empty); }

bool CellRow::is_comment() const {
  return !cells.empty() && (cells.front() == "#" || cells.front().starts_with("# "));
}

std::string tidied_cell(std::string cell) {
  if (std::ranges::any_of(cell, [](unsigned char byte) { return byte > 127; })) {
    for (const char* space : {"\u00A0", "\u202F"}) boost::replace_all(cell, space, " ");
    boost::replace_all(cell, "\u2212", "-");
  }
  cell.erase(cell.find_last_not_of(" \t") + 1).erase(0, cell.find_first_not_of(" \t"));
  return cell;
}

RowSplitter::RowSplitter(std::string_view text, char delimiter)
    : text_(text), delimiter_(delimiter) {
  if (text.substr(0, 100).contains('\0'))
    throw InputError("it is not UTF-8 text; save it as CSV UTF-8");
  if (text_.starts_with("\xEF\xBB\xBF")) text_.remove_prefix(3);
}

std::optional<CellRow> RowSplitter::next() {
  while (!text_.empty()) {
    CellRow row{.line = line_, .cells = {next_cell()}};
    while (text_.starts_with(delimiter_)) {
      text_.remove_prefix(1);
      row.cells.push_back(next_cell());
    }
    text_.remove_prefix(std::min<std::size_t>(text_.starts_with("\r\n") ? 2 : 1, text_.size()));
    ++line_;
    if (delimiter_ == ' ') std::erase(row.cells, "");
    if (row.cells.size() > 1 || !row.is_blank()) return row;
  }
  return std::nullopt;
}

std::string RowSplitter::next_cell() {
  std::string cell;
  while (delimiter_ != ' ' && text_.starts_with(' ')) text_.remove_prefix(1);
  for (bool first = true; text_.starts_with('"'); first = false) {
    const std::size_t close = text_.find('"', 1);
    if (close == std::string_view::npos)
      throw InputError("line {}: a quotation mark is never closed; add one", line_);
    cell.append(first ? 0 : 1, '"').append(text_.substr(1, close - 1));
    text_.remove_prefix(close + 1);
  }
  line_ += std::ranges::count(cell, '\n');
  const auto* end = std::ranges::find_if(
      text_, [&](char letter) { return letter == delimiter_ || letter == '\n' || letter == '\r'; });
  cell.append(text_.begin(), end);
  text_ = {end, text_.end()};
  return tidied_cell(std::move(cell));
}

void NumberReader::learn_from(std::string_view cell) {
  const std::size_t last = cell.find_last_of(".,");
  if (mark_ || last == std::string_view::npos) return;
  if (!is_grouped(cell, cell[last]) || cell.find_first_of(".,") != cell.find(cell[last])) {
    mark_ = cell[last];
  } else if (cell.find(cell[last]) != last) {
    mark_ = cell[last] == '.' ? ',' : '.';
  }
}

double NumberReader::read(std::string_view cell) const {
  if (cell.empty()) throw InputError("the cell is empty; fill it in, or delete its row");
  const bool has_comma = cell.contains(',');
  if (!mark_ && has_comma && delimiter_ != ';') {
    throw InputError(
        "\"{:.40}\" may have a decimal comma, or one between thousands; write it with a decimal "
        "point",
        cell);
  }
  const char mark = mark_.value_or(has_comma ? ',' : '.');
  std::string text(cell.substr(cell.starts_with('+') ? 1 : 0));
  for (const char group : {mark == '.' ? ',' : '.', ' ', '\''}) {
    const std::string_view whole = std::string_view(text).substr(0, text.find(mark));
    if (whole.contains(group) && is_grouped(whole, group)) std::erase(text, group);
  }
  const bool has_stray_point = mark == ',' && text.contains('.');
  std::ranges::replace(text, mark, '.');
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (has_stray_point || error != std::errc() || end != text.data() + text.size() ||
      !std::isfinite(number))
    throw InputError("\"{:.40}\" is not a number such as 12{}5; mend it, or delete its row", cell,
                     mark);
  return number;
}

}  // namespace sortie
