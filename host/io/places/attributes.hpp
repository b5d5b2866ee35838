#pragma once

// The columns beside a position: which rows to take, and what to call each.

#include <string>
#include <vector>

#include "host/io/table/cells.hpp"

namespace sortie {

/// Removes the rows that fail the conditions of `PlaceQuery::where`. Case does not count. Throws
/// InputError for a column or a value that the table does not have.
void keep_rows_where(const std::vector<std::string>& conditions,
                     const std::vector<std::string>& headings, std::vector<CellRow>& rows);

/// Each row's id, from the first column such as `id` or `name` that has any. Else they are empty.
std::vector<std::string> ids_of(const std::vector<std::string>& headings,
                                const std::vector<CellRow>& rows);

}  // namespace sortie
