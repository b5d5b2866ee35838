#include "host/io/table/heading.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <locale>
#include <span>

#include "host/base/error.hpp"
#include "host/config/units.hpp"

namespace sortie {
namespace {

std::string before_brackets(const std::string& heading) {
  return heading.substr(0, heading.find_first_of("(["));
}

std::string in_brackets(const std::string& heading) {
  const std::size_t open = heading.find_first_of("([");
  if (open == std::string::npos) return "";
  return boost::trim_copy(heading.substr(open + 1, heading.find_first_of(")]", open) - open - 1));
}

std::string bare_name(const std::string& heading) {
  std::vector<std::string> words = words_of(before_brackets(heading));
  if (words.size() > 1) {
    // After a latitude or a longitude, an M is their minutes.
    const bool is_of_an_angle =
        words.front().starts_with("lat") || words.front().starts_with("lon");
    const std::string& last = words.back();
    if (last == (is_of_an_angle ? "d" : "m") || last == "deg" || last == "dd") words.pop_back();
  }
  return boost::join(words, "");
}

std::optional<double> metres_in(const std::string& name) {
  const std::optional<Unit> unit = unit_named(name);
  if (!unit || unit->dimension != Dimension::kLength) return std::nullopt;
  return static_cast<double>(unit->size);
}

/// Words that say more about a column, and are not its name or a length.
bool is_remark(const std::string& word) {
  static const std::vector<std::string> remarks{
      "n",       "s",      "e",       "w",          "north",      "south", "east",
      "west",    "x",      "y",       "deg",        "degrees",    "dd",    "dms",
      "ddm",     "%",      "percent", "decimal",    "utm",        "gps",   "rtk",
      "wgs",     "wgs84",  "84",      "grid",       "local",      "coord", "slant",
      "lateral", "ground", "mean",    "coordinate", "horizontal", "norte", "sur",
      "este",    "oeste",  "nord",    "sud",        "est",        "ouest", "ost"};
  return std::ranges::count(remarks, word) > 0;
}

}  // namespace

std::string in_lower_case(const std::string& text) {
  static const std::locale unicode("C.UTF-8");
  std::wstring letters = boost::locale::conv::utf_to_utf<wchar_t>(text);
  boost::to_lower(letters, unicode);
  return boost::locale::conv::utf_to_utf<char>(letters);
}

std::vector<std::string> words_of(const std::string& heading) {
  std::vector<std::string> words;
  boost::split(words, in_lower_case(boost::replace_all_copy(heading, "°", " ")),
               boost::is_any_of(" \r\n_-.,:/()[]#"));
  std::erase(words, "");
  return words;
}

bool has_name(const std::string& heading, const ColumnNames& names) {
  return std::ranges::count(names, bare_name(heading), bare_name) > 0;
}

bool has_name_loosely(const std::string& heading, const ColumnNames& names) {
  constexpr std::size_t kLongName = 7;  // Such as "latitude", which may end "decimalLatitude".
  for (std::vector<std::string> words = words_of(before_brackets(heading)); !words.empty();
       words.pop_back()) {
    const std::string& last = words.back();
    if (std::ranges::any_of(names, [&](const std::string& name) {
          return last == name || (name.size() >= kLongName && last.ends_with(name));
        }))
      return true;
    if (!is_remark(last) && !metres_in(last) && last != "nautical" && last != "us") break;
  }
  return false;
}

std::optional<double> length_unit_of(const std::string& heading) {
  // The longest run of words that names a unit, so that "nautical miles" are not miles.
  const std::vector<std::string> words = words_of(heading);
  for (std::size_t count = 3; count > 0; --count) {
    for (std::size_t end = words.size(); end > count; --end) {
      const std::string run =
          fmt::format("{}", fmt::join(std::span(words).subspan(end - count, count), ""));
      if (const auto metres = metres_in(run); metres && (run != "in" || end == words.size()))
        return metres;
    }
  }
  const std::string note = in_brackets(heading);
  const std::vector<std::string> noted = words_of(note);
  const bool names_a_system = note.find_first_of("0123456789") != std::string::npos;
  const bool is_acronym = note.size() > 2 && boost::all(note, boost::is_upper());
  if (noted.size() == 1 && !is_remark(noted.front()) && !names_a_system && !is_acronym)
    throw InputError(
        "the heading \"{:.60}\" has no known unit of length; give m, km, cm, ft, yd, mi or NM, or "
        "nothing for metres",
        heading);
  return std::nullopt;
}

bool is_in_percent(const std::string& heading) {
  return boost::contains(heading, "%") || boost::icontains(heading, "percent");
}

}  // namespace sortie
