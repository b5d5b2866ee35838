#include "host/io/places/attributes.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "host/base/error.hpp"
#include "host/base/json.hpp"
#include "host/io/table/heading.hpp"

namespace sortie {
namespace {

/// GDAL writes a date with slashes and true as 1, and a GIS may write 2 as 2.000.
Json comparable(const std::string& text) {
  std::string plain = in_lower_case(text);
  std::ranges::replace(plain, '/', '-');
  const Json value = Json::parse(plain, nullptr, /*allow_exceptions=*/false);
  if (value.is_boolean()) return static_cast<int>(value.get<bool>());
  return value.is_number() ? value : Json(plain);
}

bool is_same_value(const std::string& cell, const std::string& value) {
  return comparable(cell) == comparable(value);
}

InputError no_such_value(const std::string& heading, const std::string& value,
                         const std::vector<CellRow>& rows, std::size_t column) {
  constexpr std::size_t kMostShown = 12;
  std::set<std::string> values;
  for (const CellRow& row : rows) {
    if (values.size() < kMostShown) values.insert(fmt::format("\"{:.40}\"", row.cells[column]));
  }
  return InputError("--where: no row has the {} \"{}\"; give one such as {}", heading, value,
                    fmt::join(values, ", "));
}

/// Results are UTF-8, whatever the file was.
std::string as_utf8(const std::string& text) {
  return Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace

void keep_rows_where(const std::vector<std::string>& conditions,
                     const std::vector<std::string>& headings, std::vector<CellRow>& rows) {
  std::map<std::size_t, std::vector<std::string>> wanted;
  for (const std::string& condition : conditions) {
    const std::size_t equals = condition.find('=');
    if (equals == std::string::npos)
      throw InputError("--where is \"{}\"; write COLUMN=VALUE", condition);
    const std::string name = tidied_cell(condition.substr(0, equals));
    const std::string value = tidied_cell(condition.substr(equals + 1));
    const auto heading = std::ranges::find_if(headings, [&](const std::string& each) {
      return in_lower_case(each) == in_lower_case(name);
    });
    if (heading == headings.end())
      throw InputError(R"(--where: it has no column "{}"; give one of "{}")", name,
                       fmt::join(headings, "\", \""));
    const std::size_t column = heading - headings.begin();
    if (std::ranges::none_of(
            rows, [&](const CellRow& row) { return is_same_value(row.cells[column], value); }))
      throw no_such_value(*heading, value, rows, column);
    wanted[column].push_back(value);
  }
  for (const auto& [column, values] : wanted) {
    std::erase_if(rows, [&, column = column, &values = values](const CellRow& row) {
      return std::ranges::none_of(values, std::bind_front(is_same_value, row.cells[column]));
    });
  }
}

std::vector<std::string> ids_of(const std::vector<std::string>& headings,
                                const std::vector<CellRow>& rows) {
  std::vector<std::string> ids(rows.size());
  const std::array<ColumnNames, 4> by_preference{
      {{"id"},
       {"find id", "mine id", "point id", "item id", "ref"},
       {"name", "label"},
       {"no", "nr", "№", "number", "point", "fid", "objectid"}}};
  for (const ColumnNames& names : by_preference) {
    for (std::size_t column = 0; column < headings.size(); ++column) {
      if (!has_name(headings[column], names)) continue;
      std::ranges::transform(rows, ids.begin(),
                             [&](const CellRow& row) { return as_utf8(row.cells[column]); });
      if (!std::ranges::all_of(ids, &std::string::empty)) return ids;
    }
  }
  return ids;
}

}  // namespace sortie
