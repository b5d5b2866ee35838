#include "host/missions/search/given_rows.hpp"

#include <fmt/ranges.h>

#include "host/base/error.hpp"
#include "host/base/rounding.hpp"
#include "host/config/json_text.hpp"
#include "host/config/units.hpp"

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
    if (index == 0) value = in_unit(value, "m", column.front());
    if (value.is_number()) values.push_back(value.get<double>());
  }
  if (values.size() < layout.size() || row.size() > kMostColumns)
    throw InputError("it is {}; give the numbers [{}]{}", quoted_briefly(row),
                     fmt::join(names, ", "), hint);
  return values;
}

void visit_table(const Sheet& sheet, const VisitRow& visit) {
  const double metres = length_unit_of(sheet.headings[sheet.columns.front()]).value_or(1);
  for (const CellRow& row : sheet.rows) {
    std::vector<double> values;
    for (const std::size_t column : sheet.columns) {
      const double number = sheet.number(row, column);
      if (values.empty()) {
        // A product's last digit may be off, and would move a curve's edge past a cell.
        values.push_back(metres == 1 ? number : to_digits(number * metres, 15));
      } else {
        values.push_back(is_in_percent(sheet.headings[column]) ? number / 100 : number);
      }
    }
    reading(fmt::format("line {}", row.line), [&] { visit(values); });
  }
}

}  // namespace

void for_each_given_row(const Settings& scenario, const std::string& key,
                        const std::vector<ColumnLayout>& layouts, const std::string& hint,
                        const VisitRow& visit) {
  const Json& given = scenario[key];
  const std::string advice = hint.empty() ? "" : ". " + hint;
  reading(given.is_string() ? fmt::format("{}: {}", key, scenario.word(key)) : key, [&] {
    if (given.is_string()) {
      const Sheet sheet = read_sheet(scenario.file(key), layouts, advice);
      if (sheet.rows.empty()) throw InputError("it has no rows; add some");
      visit_table(sheet, visit);
      return;
    }
    if (given.empty()) throw InputError("it has no rows; add some");
    for (std::size_t row = 0; row < given.size(); ++row)
      reading(fmt::format("row {}", row + 1),
              [&] { visit(listed_row(given[row], layouts.back(), advice)); });
  });
}

}  // namespace sortie::search
