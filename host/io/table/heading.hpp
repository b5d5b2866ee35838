#pragma once

// What a column's heading says: its name, and perhaps a unit or a hemisphere.

#include <optional>
#include <string>
#include <vector>

namespace sortie {

/// The names that a column may have.
using ColumnNames = std::vector<std::string>;

/// Case, spaces and anything in brackets do not count.
bool has_name(const std::string& heading, const ColumnNames& names);
/// Nor do words before the name, or a unit, hemisphere or system after it: "_gps_latitude",
/// "range km" and "Lat WGS84" have their names loosely.
bool has_name_loosely(const std::string& heading, const ColumnNames& names);

/// Of UTF-8 in any alphabet.
std::string in_lower_case(const std::string& text);

/// In lower case, split at all punctuation and brackets.
std::vector<std::string> words_of(const std::string& heading);

/// The metres in the unit of a column of lengths, if its heading gives one. Throws InputError for
/// a word in brackets that may be a unit, and is no known length.
std::optional<double> length_unit_of(const std::string& heading);

bool is_in_percent(const std::string& heading);

}  // namespace sortie
