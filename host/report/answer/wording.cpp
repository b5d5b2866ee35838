#include "host/report/answer/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>
#include <ranges>

#include "host/base/rounding.hpp"
#include "host/config/units.hpp"

namespace sortie {
namespace {

constexpr double kLeastPlain = 1e-4;  // Smaller numbers are written with an exponent.

int magnitude_of(double value) {
  return value == 0 ? 0 : static_cast<int>(std::floor(std::log10(std::abs(value))));
}

/// Rounded to the digit that is worth 10^`last`.
std::string digits_down_to(double value, int last) {
  constexpr double kLeastGrouped = 10'000;
  constexpr double kMostPlain = 1e15;
  if (std::abs(value) > kMostPlain) return fmt::format("{:.3e}", value);
  constexpr int kMostDecimals = 9;
  if (value == 0 && -last > kMostDecimals) return "0";
  if (value != 0 && std::abs(value) < kLeastPlain)
    return boost::replace_first_copy(
        fmt::format("{:.{}e}", value, std::clamp(magnitude_of(value) - last, 0, 3)), "e-0", "e-");
  if (std::abs(value) < kLeastGrouped)
    return fmt::format("{:.{}f}", value, std::clamp(-last, 0, kMostDecimals));
  const double step = std::pow(10, std::max(last, 0));
  return fmt::format(
      "{}{}", value < 0 ? "-" : "",
      fmt::group_digits(static_cast<std::uint64_t>(std::round(std::abs(value) / step) * step)));
}

std::string after_number(const ShownUnit& unit) {
  return unit.name.empty() || unit.name == "%" ? unit.name : " " + unit.name;
}

}  // namespace

std::string ShownUnit::text(double value, int rounding) const {
  constexpr int kDigits = 4;
  constexpr double kSlack = 1e-9;
  double shown = to_digits(value / size, kDigits);
  if (rounding * (shown - value / size) < -kSlack * std::abs(shown))
    shown = to_digits(shown + rounding * std::pow(10, magnitude_of(shown) - kDigits + 1), kDigits);
  int digits = 1;
  while (to_digits(shown, digits) != shown && digits < kDigits) ++digits;
  return digits_down_to(shown, magnitude_of(shown) - digits + 1) + after_number(*this);
}

std::string ShownUnit::text(const Reading& reading) const {
  if (std::isnan(reading.value)) return "not measured";
  if (reading.is_lower_bound) return "at least " + text(to_digits(reading.value / size, 3) * size);
  if (std::isnan(reading.low) || std::isnan(reading.high) || reading.low == reading.high ||
      (reading.is_always_zero && name != "%"))
    return text(reading.value);
  // The last digit is the first in which the ends differ by more than 2.
  int last = std::max(magnitude_of((reading.high - reading.low) / size / 2.5),
                      magnitude_of(std::max(-reading.low, reading.high) / size) - 4);
  // A chance is never rounded up to certainty.
  if (name == "%" && reading.value < 1)
    last = std::min(last, magnitude_of((1 - reading.value) / size));
  const auto number = [&](double value) { return digits_down_to(value / size, last); };
  if (number(reading.low) == number(reading.high))
    return number(reading.value) + after_number(*this);
  return fmt::format("{}{} ({} to {}{})", number(reading.value), after_number(*this),
                     number(reading.low), number(reading.high), name == "%" ? name : "");
}

std::string ShownUnit::title(const std::string& phrase) const {
  return name.empty() ? phrase : fmt::format("{} ({})", phrase, name);
}

Wording::Wording(const Findings& findings) : findings_(findings), study_(findings.study) {
  for (std::size_t place = 0; place < findings.statistics.size(); ++place) {
    double typical = 0;
    for (const Digest& each : findings.cases)
      typical = std::fmax(typical, std::abs(each.readings[place].value));
    units_.push_back(unit_of(*findings.statistics[place].metric, typical));
  }
}

ShownUnit Wording::unit_for(const std::string& name, const std::string& own, double typical) const {
  const std::optional<Unit> base = unit_named(own);
  if (!base) return {};
  const auto called = [&](const std::string& unit) {
    return ShownUnit{.name = unit,
                     .size = static_cast<double>(unit_named(unit).value().size / base->size)};
  };
  const Json& typed = study_.typed_units();
  if (typed.contains(name)) return called(typed[name]);
  // A key that was given as a plain number keeps its unit, unless it is a long time.
  const bool is_metric = study_.kind().metric(name) != nullptr;
  std::optional<ShownUnit> largest;
  for (const Json& unit : typed) {
    if (!is_metric || unit_named(unit.get<std::string>()).value().dimension != base->dimension)
      continue;
    if (const ShownUnit each = called(unit);
        each.size <= 2 * typical && (!largest || each.size > largest->size))
      largest = each;
  }
  if (largest) return *largest;
  constexpr double kHoursFrom = 7200;
  constexpr double kMinutesFrom = 1200;
  constexpr double kKilometresFrom = 10'000;
  if (base->dimension == Dimension::kTime && typical >= kMinutesFrom)
    return called(typical >= kHoursFrom ? "h" : "min");
  return called(is_metric && base->dimension == Dimension::kLength && typical >= kKilometresFrom
                    ? "km"
                    : own);
}

ShownUnit Wording::unit_of(const MetricInfo& metric, double typical) const {
  const bool is_share = metric.scale == Scale::kYesNo || metric.scale == Scale::kFraction;
  if (is_share && (typical == 0 || typical >= kLeastPlain)) return {.name = "%", .size = 0.01};
  return unit_for(metric.name, metric.unit, typical);
}

ShownUnit Wording::unit_of(const std::string& key) const {
  std::vector<Json> values = study_.design().values_of(key);
  values.append_range(study_.questions().values_of(key));
  double typical = 0;
  for (const Json& value : values)
    typical = std::max(typical, value.is_number() ? value.get<double>() : 0);
  return unit_for(key, key_named(study_.kind().keys, key).unit, typical);
}

std::string Wording::phrase(const std::string& name) const {
  if (study_.kind().phrases.contains(name)) return study_.kind().phrases.at(name);
  std::string words = name;
  std::ranges::replace_if(words, [](char letter) { return letter == '.' || letter == '_'; }, ' ');
  const MetricInfo* metric = study_.kind().metric(name);
  if (metric != nullptr && metric->scale == Scale::kYesNo)
    return fmt::format("chance of \"{}\"", words);
  const bool is_count = metric != nullptr && metric->scale == Scale::kAmount &&
                        !unit_named(metric->unit) && words.ends_with('s');
  return is_count ? "number of " + words : words;
}

std::string Wording::phrase(const Statistic& statistic) const {
  std::string own = phrase(statistic.metric->name);
  if (!statistic.quantile) return own;
  if (statistic.quantile == 0.5) return "median " + own;
  return fmt::format("{} in {:g}% of missions", own, 100 * *statistic.quantile);
}

std::string Wording::finding(std::size_t index, std::size_t place) const {
  const Statistic& statistic = findings_.statistics[place];
  const Reading& reading = findings_.cases[index].readings[place];
  const Scale scale = statistic.metric->scale;
  const bool averages = !statistic.quantile && !reading.is_constant && !std::isnan(reading.value) &&
                        (scale == Scale::kAmount || scale == Scale::kSigned);
  return fmt::format("the {} {} {}", phrase(statistic), averages ? "averages" : "is",
                     units_[place].text(reading));
}

std::string Wording::limit(const Requirement& requirement) const {
  return fmt::format("at {} {}", requirement.at_most ? "most" : "least",
                     units_[findings_.place_of(requirement)].text(requirement.limit));
}

std::string Wording::setting(const std::string& key, const Json& value, int rounding) const {
  if (value.is_boolean()) return (value == true ? "" : "no ") + phrase(key);
  if (!value.is_number()) return fmt::format("{} {}", phrase(key), plain_text(value));
  const Key& own = key_named(study_.kind().keys, key);
  const bool is_count = own.domain.range && own.domain.range->is_whole && own.unit.ends_with('s') &&
                        !unit_named(own.unit);
  if (is_count)
    return fmt::format("{} {}", value.dump(),
                       own.unit.substr(0, own.unit.size() - (value == 1 ? 1 : 0)));
  return fmt::format("{} {}", phrase(key), unit_of(key).text(value.get<double>(), rounding));
}

std::string Wording::label(std::size_t index,
                           const std::function<bool(std::size_t)>& counts) const {
  const Design& design = study_.design();
  std::vector<std::string> parts;
  for (std::size_t factor = 0; factor < design.factors().size(); ++factor) {
    if (counts && !counts(factor)) continue;
    const std::string& key = design.factors()[factor].key;
    const Level& level = design.level_of(index, factor);
    parts.push_back(key.empty() ? level.label : setting(key, level.values.front()));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string listed(const std::vector<std::string>& items) {
  if (items.size() < 2) return items.empty() ? "" : items.front();
  return fmt::format("{} and {}", fmt::join(items | std::views::take(items.size() - 1), ", "),
                     items.back());
}

std::string capitalized(std::string text) {
  if (!text.empty())
    text.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(text.front())));
  return text;
}

}  // namespace sortie
