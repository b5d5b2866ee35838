#include "host/io/geo/notation.hpp"

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <boost/lexical_cast.hpp>
#include <cmath>
#include <regex>
#include <vector>

#include "host/base/error.hpp"
#include "host/io/geo/mgrs.hpp"

namespace sortie {
namespace {

constexpr std::size_t kLongestPlace = 100;

/// In capitals, with a space for each of the many signs that people use for degrees, minutes and
/// seconds.
std::string without_signs(std::string_view written) {
  std::string text(written.substr(0, kLongestPlace));
  static const std::regex lettered(R"((\d) ?(?:deg|d) ?(\d+) ?(?:min|m|') ?([\d.,]+) ?(?:sec|s))");
  text = std::regex_replace(text, lettered, "$1 $2 $3 ");
  boost::to_upper(text);
  for (const char* sign : {"°", "º", "˚", "′", "″", "’", "”", "´", "'", "\"", ":", "DEG", "\xB0"})
    boost::replace_all(text, sign, " ");
  return text;
}

WrittenPlace place_of_square(const MgrsSquare& square) {
  constexpr double kMetresPerDegree = 111'200;
  const double side = square.side / kMetresPerDegree;
  return {.degrees = square.centre,
          .last_digit = {side / std::cos(square.centre.y() * math::kDegree), side}};
}

}  // namespace

WrittenAngle read_angle(std::string_view text, Axis axis) {
  // Degrees, minutes and seconds, of which only the last may have decimals.
  static const std::regex form(
      R"( *([NSEW+-]?) *((?:\d{1,3}[ -]+(?:[0-5]?\d[ -]+)?(?=[0-5]?\d\b))?\d{1,3}(?:\.(\d*))?) *([NSEW]?) *)");
  const std::string plain = boost::replace_all_copy(without_signs(text), ",", ".");
  const bool is_latitude = axis == Axis::kLatitude;
  const auto refusal = [&] {
    return InputError("\"{:.40}\" is not a {}; mend it, or delete its row", text,
                      is_latitude ? R"(latitude such as 49.2 or 49°12'00"N)"
                                  : R"(longitude such as -3.5 or 3°30'00"W)");
  };
  if (!is_latitude && (plain.starts_with('O') || plain.ends_with('O')))
    throw InputError("the O of \"{:.40}\" may be east or west; write E or W", text);
  std::smatch parts;
  if (!std::regex_match(plain, parts, form)) throw refusal();
  // Whether -49.2 S is south or north is anyone's guess.
  const std::string sign = parts.str(1) + parts.str(4);
  if (sign.size() > 1 || sign.find_first_of(is_latitude ? "EW" : "NS") != std::string::npos)
    throw refusal();

  std::vector<std::string> numbers;
  boost::split(numbers, parts.str(2), boost::is_any_of(" -"), boost::token_compress_on);
  WrittenAngle angle{.degrees = 0,
                     .has_hemisphere = sign.find_first_of("NSEW") != std::string::npos};
  for (std::size_t part = 0; part < numbers.size(); ++part)
    angle.degrees += boost::lexical_cast<double>(numbers[part]) / std::pow(60, part);
  if (sign.find_first_of("-SW") != std::string::npos) angle.degrees = -angle.degrees;
  if (numbers.size() > 1)
    angle.last_digit = 1 / (std::pow(60, numbers.size() - 1) * std::pow(10, parts.length(3)));
  return angle;
}

WrittenPlace read_place(std::string_view text) {
  static const std::regex mgrs(R"(\d{1,2}[A-Z]{3}\d+)");
  static const std::regex letters_first(R"( *([NSEW][\d., ]*\d)[ ,;/]*([NSEW][\d., ]+))");
  static const std::regex letters_last(R"( *([\d., ]+[NSEW])[ ,;/]*([\d., ]+[NSEW]) *)");
  const std::string squeezed =
      boost::erase_all_copy(boost::to_upper_copy(std::string(text.substr(0, kLongestPlace))), " ");
  if (std::regex_match(squeezed, mgrs)) return place_of_square(read_mgrs(squeezed));

  const std::string plain = without_signs(text);
  std::smatch parts;
  if (!std::regex_match(plain, parts, letters_first) &&
      !std::regex_match(plain, parts, letters_last))
    throw InputError(
        "\"{:.60}\" is not a place; give an MGRS reference, or degrees with their hemispheres, as "
        "in 49.2 N, 36.9 E",
        text);
  const int north = parts.str(1).find_first_of("NS") == std::string::npos ? 2 : 1;
  const WrittenAngle latitude = read_angle(parts.str(north), Axis::kLatitude);
  const WrittenAngle longitude = read_angle(parts.str(3 - north), Axis::kLongitude);
  return {.degrees = {longitude.degrees, latitude.degrees},
          .last_digit = {longitude.last_digit, latitude.last_digit}};
}

std::string in_words(const Vec& degrees) {
  const double longitude = std::remainder(degrees.x(), 360);
  return fmt::format("{:.5f}° {}, {:.5f}° {}", std::abs(degrees.y()),
                     degrees.y() < 0 ? "south" : "north", std::abs(longitude),
                     longitude < 0 ? "west" : "east");
}

double bearing_of(double heading) {
  const double bearing = std::remainder(90 - heading / math::kDegree, 360);
  return bearing < 0 ? bearing + 360 : bearing;
}

}  // namespace sortie
