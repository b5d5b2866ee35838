#include "host/results/csv.hpp"

#include <cmath>
#include <cstdint>

namespace sortie {

void Csv::append(double number) {
  if (!std::isfinite(number)) return;  // Absent.
  if (std::abs(number) < 0x1p53 && number == std::trunc(number)) {
    append_number(static_cast<std::int64_t>(number));  // 100000, not 1e+05.
  } else {
    append_number(number);
  }
}

void Csv::append(const std::optional<double>& number) {
  if (number) append(*number);
}

void Csv::append(std::string_view text) {
  const bool quoted = text.find_first_of(",;\t\"\r\n") != std::string_view::npos;
  if (quoted) text_ += '"';
  // A spreadsheet would run a cell that starts like a formula, and shows one after an apostrophe as
  // text.
  const std::size_t formula = text.find_first_of("=+-@\t\r");
  if (formula != std::string_view::npos && formula == text.find_first_not_of(' ')) text_ += '\'';
  for (const char letter : text) text_.append(letter == '"' ? 2 : 1, letter);
  if (quoted) text_ += '"';
}

}  // namespace sortie
