#include <fmt/format.h>

#include "host/apps/cli/commands.hpp"
#include "host/apps/fit/run_fit.hpp"
#include "host/report/answer/terminal.hpp"
#include "host/report/answer/text.hpp"

namespace sortie::cli {
namespace {

void print_places(const Json& found) {
  fmt::print(
      "About {:.0f} more mines are expected in the mapped area, if the field goes on. Look first "
      "at:\n\n",
      found.at("expected_remaining").get<double>());
  const bool in_degrees = found.at("site").at("in_degrees");
  std::vector<Row> rows{
      {"rank", in_degrees ? "longitude" : "x", in_degrees ? "latitude" : "y", "probability"}};
  const int decimals = in_degrees ? 7 : 2;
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
      fitting::read_reports(arguments.points, arguments.columns, arguments.crs, arguments.where),
      {.source = arguments.points.string(),
       .folder = arguments.out,
       .searched = arguments.searched,
       .cleared = arguments.cleared,
       .area = arguments.area,
       .position_error = arguments.position_error,
       .assignments = arguments.assignments,
       .backend = arguments.backend,
       .self_check = !arguments.no_self_check,
       .overwrite = arguments.overwrite,
       .tell = [](const std::string& message) { fmt::print(stderr, "{}\n", message); }});
  fmt::print("Verdict: {} (score {})\n", found.at("verdict").get<std::string>(),
             found.at("score").dump());
  for (const Json& finding : found.at("findings"))
    fmt::print("{}\n", finding.at("text").get<std::string>());
  if (!found.at("predictions").empty()) print_places(found);
  fmt::print("\n{}\n{}", found.at("notice").get<std::string>(), whereabouts(folder));
}

}  // namespace sortie::cli
