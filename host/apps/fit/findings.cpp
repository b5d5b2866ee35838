#include "host/apps/fit/findings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string>
#include <vector>

#include "host/io/geo/notation.hpp"
#include "host/layout/model/tuning.hpp"

namespace sortie::fitting {
namespace {

constexpr std::size_t kPiecesInWords = 4;

std::string verdict_sentence(const Json& fit) {
  if (fit["verdict"] == "none") {
    const Json& limits = fit["input"]["set"]["fit"];
    return std::string(
               "These points show no row pattern, so there is no map. Mines may lie anywhere. ") +
           (limits["min_spacing"].is_null() && limits["max_spacing"].is_null()
                ? "If the positions may be a metre or more out, give --position-error."
                : "Only spacings within fit.min_spacing and fit.max_spacing were tried.");
  }
  if (fit["verdict"] == "too-coarse") {
    const double rounding = fit["rounding"];
    const double error = fit["input"]["position_error"];
    return fmt::format(
        "These positions are too coarse to tell whether the mines lie in rows, so there is no map. "
        "They are about {:.2g} m apart, and {}",
        fit["typical_distance"].get<double>(),
        rounding > 3 * error
            ? fmt::format("were rounded to {:.3g} m. Give more digits; or, if they are exact, give "
                          "--set survey.rounding=0.",
                          rounding)
            : fmt::format("their error is {:.3g} m. Survey them more exactly.", error));
  }
  const int finds = fit["finds"];
  const int strays = fit["finds_on_no_row"];
  return fmt::format("{} {}",
                     fit["verdict"] == "pattern"
                         ? "These mines lie in rows."
                         : "These mines may lie in rows, but that could also be chance.",
                     strays == 0 ? fmt::format("All {} finds are on a row.", finds)
                                 : fmt::format("{} of the {} finds {} on no row, and the map "
                                               "cannot say where more such mines are.",
                                               strays, finds, strays > 1 ? "are" : "is"));
}

std::string site_sentence(const Json& fit) {
  const Json& site = fit["site"];
  if (site["latitude"].is_null())
    return fmt::format(
        "Their positions are in {}, with no known place on Earth. If they are on a map's grid, "
        "give "
        "--crs to get files for a GPS.",
        fit["input"]["crs"].get<std::string>());
  const std::string mgrs = site["mgrs"];
  return fmt::format("They are at {}{}. Check that this is the right place.",
                     in_words(Vec(site["longitude"], site["latitude"])),
                     mgrs.empty() ? "" : fmt::format(" (MGRS {})", mgrs));
}

std::string piece_sentence(const Json& piece, bool on_earth) {
  const Json& pattern = piece["pattern"];
  const auto estimate = [&](const char* key) {
    const Json& error = piece["standard_errors"]["pattern"][key];
    return fmt::format("{:.4g}{}", pattern[key].get<double>(),
                       error.is_null() ? "" : fmt::format(" ± {:.2g}", error.get<double>()));
  };
  const double spacing = pattern["spacing"];
  const bool is_irregular = piece["noise"]["step"] > layout::tuning::kIrregularStep * spacing;
  std::string rows = "one row";
  if (!pattern["row_spacing"].is_null()) {
    const double gap = pattern["row_spacing"];
    rows = fmt::format("{} rows, {} m apart", pattern["rows"].dump(),
                       piece["noise"]["gap"] > layout::tuning::kIrregularStep * gap
                           ? fmt::format("unevenly, about {:.2g}", gap)
                           : estimate("row_spacing"));
  }
  return fmt::format(
      "{} finds lie in {}, with a mine {}, along a bearing of {:05.1f}° from {} north.",
      piece["finds"].dump(), rows,
      is_irregular ? fmt::format("at irregular intervals of about {:.2g} m", spacing)
                   : fmt::format("every {} m", estimate("spacing")),
      pattern["bearing_deg"].get<double>(), on_earth ? "true" : "grid");
}

std::string clusters_sentence(const Json& clusters) {
  return fmt::format(
      "They form {} of clusters, with a cluster of about {:.0f} mines every {:.2g} m.",
      clusters["strips"] == 1 ? "one strip" : clusters["strips"].dump() + " strips",
      clusters["mines_each"].get<double>(), clusters["spacing"].get<double>());
}

std::string disagreement_sentence(const Json& fit, const std::string& key) {
  const std::string name = key.substr(key.find('.') + 1);
  const Json& fitted = fit["pattern"][name];
  return fmt::format(
      "No fit agrees with --set {}={}, so the map does without it{}. Check the value, or leave it "
      "out.",
      key, fit["input"]["set"]["pattern"][name].dump(),
      fitted.is_null() ? "" : fmt::format(": the finds give {:.4g}", fitted.get<double>()));
}

/// The keys that were given, and that only a regular block can hold fixed.
std::vector<std::string> keys_not_held(const Json& fit) {
  std::vector<std::string> keys;
  const auto is_block = [](const Json& piece) {
    return piece["model"] == "paper" || piece["model"] == "extended";
  };
  if (std::ranges::any_of(fit["pieces"], is_block)) return keys;
  const Json& given = fit["input"]["set"];
  for (const char* name : {"turn_deg", "shear", "alternating"}) {
    if (!given["pattern"][name].is_null()) keys.push_back(fmt::format("pattern.{}", name));
  }
  for (const auto& term : given["noise"].items()) {
    if (!term.value().is_null()) keys.push_back("noise." + term.key());
  }
  return keys;
}

std::string check_sentence(const Json& check) {
  if (check.is_null())
    return "The self-check was skipped, so the map beyond the searched ground is unconfirmed.";
  return fmt::format(
      "Self-check: the outer third was hidden from each of four sides in turn. In {} of {} tries, "
      "a hidden find lay in an ellipse of a fit to the rest. Those covered {:.0f}% of the hidden "
      "ground, and the map gained {:.1f} bits a find over a blind search.{}",
      check["hit"].dump(), check["hidden"].dump(), 100 * check["cover"].get<double>(),
      check["gain_bits"].get<double>(),
      check["passed"] == true ? "" : " So the map beyond the searched ground is unconfirmed.");
}

/// A mine that was missed in searched ground is a danger of its own, whatever its rank.
std::string missed_sentence(const Json& places) {
  const auto chance_if_searched = [](const Json& place) {
    return place["ground"] == "searched" ? place["probability"].get<double>() : 0;
  };
  double missed = 0;
  for (const Json& place : places) missed += chance_if_searched(place);
  if (missed == 0) return "";
  const auto likeliest = std::ranges::max_element(places, {}, chance_if_searched);
  return fmt::format(
      "The gaps in the searched ground may hold missed mines: {:.1f} are expected. Rank {} is the "
      "likeliest, at {:.2f}, and next.csv marks them all as searched.",
      missed, likeliest - places.begin() + 1, chance_if_searched(*likeliest));
}

}  // namespace

Json findings_of(const Json& fit, bool searched_is_given) {
  Json findings = Json::array();
  const auto say = [&](const std::string& text, bool warning = false) {
    findings.push_back({{"text", text}, {"warning", warning}});
  };
  say(verdict_sentence(fit));
  say(site_sentence(fit));
  const Json& pieces = fit["pieces"];
  if (pieces.empty()) return findings;

  if (!fit["clusters"].is_null()) say(clusters_sentence(fit["clusters"]));
  for (std::size_t index = 0; index < std::min(pieces.size(), kPiecesInWords); ++index)
    say(piece_sentence(pieces[index], !fit["site"]["latitude"].is_null()));
  if (pieces.size() > kPiecesInWords)
    say(fmt::format("fit.json and the report list all {} pieces.", pieces.size()));
  for (const Json& key : fit["disagreements"]) say(disagreement_sentence(fit, key), true);
  if (const std::vector<std::string> keys = keys_not_held(fit); !keys.empty())
    say(fmt::format(
            "No regular block agrees with --set {}, so the map takes the finds' own values.",
            fmt::join(keys, " and ")),
        true);
  const Json& check = fit["self_check"];
  say(check_sentence(check), check.is_null() || check["passed"] == false);
  if (!searched_is_given)
    say("All ground beyond the finds' hull is taken as not searched. If you have looked there, "
        "give --searched, or the probabilities there are too high.");
  if (const std::string missed = missed_sentence(fit["predictions"]); !missed.empty()) say(missed);
  if (fit["predictions"].empty())
    say("The rows have no open slot in the mapped area, so no place is listed.");
  return findings;
}

}  // namespace sortie::fitting
