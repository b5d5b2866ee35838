#include <fmt/format.h>

#include "host/apps/cli/commands.hpp"
#include "host/apps/cli/terminal_summary.hpp"
#include "host/apps/cli/text.hpp"
#include "host/apps/fit/run_fit.hpp"

namespace sortie::cli {
namespace {

void print_pattern(const Json& found) {
  const Json& pattern = found.at("pattern");
  const auto figure = [&](const char* key) {
    const Json& errors = found.at("standard_errors").at("pattern");
    return fmt::format("{:.4g} ± {:.2g}", pattern.at(key).get<double>(),
                       errors.is_null() ? 0 : errors.at(key).get<double>());
  };
  fmt::print(
      "{} rows, {} m apart, with a mine every {} m.\nThey run {}° counter-clockwise from east{}.\n",
      pattern.at("rows").dump(), figure("row_spacing"), figure("spacing"), figure("heading_deg"),
      pattern.at("direction_is_known") == true ? "" : ", though other directions fit as well");
  if (const Json& check = found.at("self_check"); !check.is_null()) {
    fmt::print(
        "Self-check: {} of {} hidden mines lay in their 95% ellipses{}.\n", check.at("hit").dump(),
        check.at("hidden").dump(),
        check.at("passed") == true ? "" : ", so the map beyond the searched ground is unconfirmed");
  }
  fmt::print(
      "About {:.0f} more mines are expected in the mapped area, if the field goes on. Look first "
      "at:\n\n",
      found.at("expected_remaining").get<double>());
  std::vector<Row> rows{{"rank", "x", "y", "probability"}};
  const int decimals = found.at("input").at("crs") == "EPSG:4326" ? 7 : 2;
  for (const Json& place : found.at("predictions")) {
    if (rows.size() > 5) break;
    const auto [x, y] = place.at("mean").get<std::pair<double, double>>();
    rows.push_back({std::to_string(rows.size()), fmt::format("{:.{}f}", x, decimals),
                    fmt::format("{:.{}f}", y, decimals),
                    fmt::format("{:.2f}", place.at("probability").get<double>())});
  }
  fmt::print("{}", aligned(rows, ">>>>"));
}

}  // namespace

void fit_points(const FitArguments& arguments) {
  const auto [folder, found] = fitting::run_fit(
      fitting::read_reports(arguments.points, arguments.columns, arguments.crs),
      {.source = arguments.points.string(),
       .folder = arguments.out,
       .searched = arguments.searched,
       .area = arguments.area,
       .position_error = arguments.position_error,
       .assignments = arguments.assignments,
       .backend = arguments.backend,
       .self_check = !arguments.no_self_check,
       .overwrite = arguments.overwrite,
       .tell = [](const std::string& message) { fmt::print(stderr, "{}\n", message); }});
  fmt::print("Verdict: {} (score {})\n", found.at("verdict").get<std::string>(),
             found.at("score").dump());
  if (found.at("pattern").is_null()) {
    fmt::print("These points show no row pattern, so there is no map. Mines may lie anywhere.\n");
  } else {
    print_pattern(found);
  }
  fmt::print("\n{}\n{}", found.at("notice").get<std::string>(), whereabouts(folder));
}

}  // namespace sortie::cli
