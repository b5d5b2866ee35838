#pragma once

#include <functional>
#include <string>
#include <vector>

#include "host/config/settings.hpp"
#include "host/io/table/sheet.hpp"

namespace sortie::search {

using VisitRow = std::function<void(const std::vector<double>&)>;

/// Visits the rows of a key that names a table or lists them, as lists or as objects. The first
/// column is a length, and comes in metres. In a table the others are chances, and may be in
/// percent. A complaint gets its place put ahead of it, and `hint` follows one about missing
/// columns.
void for_each_given_row(const Settings& scenario, const std::string& key,
                        const std::vector<ColumnLayout>& layouts, const std::string& hint,
                        const VisitRow& visit);

}  // namespace sortie::search
