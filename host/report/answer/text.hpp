#pragma once

// Words and columns for a terminal.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sortie {

/// "1 mission", "100,000 missions".
std::string counted(std::uint64_t count, std::string_view noun);

/// Likewise, with decimals while it is small.
std::string rate_of(double rate, std::string_view noun);

/// "3.2 s", "12 min", "1.5 days".
std::string duration_text(double seconds);
std::string size_text(double bytes);

using Row = std::vector<std::string>;

/// Rows in columns. `alignments` has a '<' or a '>' for each column.
std::string aligned(const std::vector<Row>& rows, std::string_view alignments);

}  // namespace sortie
