#include "host/missions/search/given_rows.hpp"

#include "host/base/error.hpp"
#include "host/config/json_text.hpp"

namespace sortie::search {
namespace {

std::vector<double> listed_row(const Json& row, const std::vector<ColumnNames>& layout,
                               const std::string& hint) {
  constexpr std::size_t kMostColumns = 3;
  std::vector<std::string> names;
  std::vector<double> values;
  for (const ColumnNames& column : layout) {
    const std::size_t index = names.size();
    names.push_back(column.front());
    Json value;
    if (row.is_array() && index < row.size()) value = row[index];
    if (row.is_object()) value = row.value(column.front(), Json());
    if (value.is_number()) values.push_back(value.get<double>());
  }
  if (values.size() < layout.size() || row.size() > kMostColumns)
    throw InputError("it is {}; give the numbers [{}]{}", quoted_briefly(row),
                     fmt::join(names, ", "), hint);
  return values;
}

}  // namespace

void for_each_given_row(const Settings& scenario, const std::string& key,
                        const std::vector<std::vector<ColumnNames>>& layouts,
                        const std::string& hint, const VisitRow& visit) {
  const Json& given = scenario[key];
  const std::string advice = hint.empty() ? "" : ". " + hint;
  reading(given.is_string() ? fmt::format("{}: {}", key, scenario.word(key)) : key, [&] {
    const Sheet sheet =
        given.is_string() ? read_sheet(scenario.file(key).contents, layouts, advice) : Sheet();
    const std::size_t count = given.is_string() ? sheet.rows.size() : given.size();
    if (count == 0) throw InputError("it has no rows; add some");
    for (std::size_t row = 0; row < count; ++row) {
      if (given.is_string()) {
        reading(fmt::format("line {}", sheet.lines[row]), [&] { visit(sheet.rows[row]); });
      } else {
        reading(fmt::format("row {}", row + 1),
                [&] { visit(listed_row(given[row], layouts.back(), advice)); });
      }
    }
  });
}

}  // namespace sortie::search
