#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sortie {

struct CellRow {
  std::size_t line;
  std::vector<std::string> cells;  // Unquoted and trimmed.

  [[nodiscard]] bool is_blank() const;
  /// It starts with "# ", which #DIV/0! does not.
  [[nodiscard]] bool is_comment() const;
};

/// With plain spaces and minus signs, and no space at either end.
std::string tidied_cell(std::string cell);

/// Cuts text into rows of cells, as in RFC 4180, and passes over empty lines.
class RowSplitter {
 public:
  /// A space for `delimiter` stands for any run of them.
  RowSplitter(std::string_view text, char delimiter);

  std::optional<CellRow> next();

 private:
  std::string next_cell();

  std::string_view text_;
  char delimiter_;
  std::size_t line_ = 1;
};

/// Learns from a table's cells whether its decimal mark is a point or a comma, and then reads them.
class NumberReader {
 public:
  explicit NumberReader(char delimiter) : delimiter_(delimiter) {}

  void learn_from(std::string_view cell);
  [[nodiscard]] bool knows_its_mark() const { return mark_.has_value(); }
  /// Throws InputError, to follow the cell's place, unless it holds one finite number.
  [[nodiscard]] double read(std::string_view cell) const;

 private:
  char delimiter_;
  std::optional<char> mark_;
};

}  // namespace sortie
