#pragma once

#include <array>
#include <charconv>

namespace sortie {

/// A number rounded to some significant digits, so that its text is short.
inline double to_digits(double value, int digits = 5) {
  std::array<char, 32> text{};
  const char* end =
      std::to_chars(text.begin(), text.end(), value, std::chars_format::general, digits).ptr;
  std::from_chars(text.data(), end, value);
  return value;
}

}  // namespace sortie
