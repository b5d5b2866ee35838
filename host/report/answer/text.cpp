#include "host/report/answer/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sortie {

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s");
}

std::string rate_of(double rate, std::string_view noun) {
  return rate < 100 ? fmt::format("{:.3g} {}s", rate, noun) : counted(std::llround(rate), noun);
}

std::string duration_text(double seconds) {
  if (seconds < 100) return fmt::format("{:.{}f} s", seconds, seconds < 1 ? 3 : 1);
  if (seconds < 6000) return fmt::format("{:.0f} min", seconds / 60);
  return seconds < 172'800 ? fmt::format("{:.1f} hours", seconds / 3600)
                           : fmt::format("{:.1f} days", seconds / 86'400);
}

std::string size_text(double bytes) {
  return bytes < 1e9 ? fmt::format("{:.0f} MB", std::ceil(bytes / 1e6))
                     : fmt::format("{:.1f} GB", bytes / 1e9);
}

std::string aligned(const std::vector<Row>& rows, std::string_view alignments) {
  std::vector<std::size_t> widths(alignments.size());
  for (const Row& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], row[column].size());
  }
  std::string text;
  for (const Row& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      text += fmt::format(fmt::runtime(alignments[column] == '<' ? "{:<{}}  " : "{:>{}}  "),
                          row[column], widths[column]);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

}  // namespace sortie
