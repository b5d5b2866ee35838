#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace sortie {

/// Builds RFC 4180 text. Numbers are the shortest that read back exactly, in any locale.
class Csv {
 public:
  template <class... Cells>
  void cells(const Cells&... values) {
    ((append(values), text_ += ','), ...);
  }
  void end_row() { text_.back() = '\n'; }

  template <class... Cells>
  void row(const Cells&... values) {
    cells(values...);
    end_row();
  }

  std::string take() { return std::move(text_); }

 private:
  void append(std::integral auto whole) { append_number(whole); }
  void append(double number);
  void append(const std::optional<double>& number);
  void append(std::string_view text);

  void append_number(auto number) {
    std::array<char, 32> digits;
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    text_.append(digits.data(), end - digits.data());
  }

  std::string text_;
};

}  // namespace sortie
