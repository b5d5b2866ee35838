#include "host/report/folder_comparison.hpp"

#include <algorithm>
#include <map>
#include <string>

#include "host/stats/intervals.hpp"

namespace sortie {
namespace {

/// Cases are matched by name or, where a folder has one case, with that.
Json matches_of(const Json& report, const Json& shown) {
  std::map<std::string, std::size_t> by_name;
  for (std::size_t index = 0; const Json& each : report.at("cases"))
    by_name.try_emplace(each.at("name"), index++);
  Json matches = Json::array();
  for (const Json& each : shown) {
    const auto found =
        report.at("case_count") == 1 ? by_name.begin() : by_name.find(each.at("name"));
    matches.push_back(found == by_name.end() ? Json() : Json(found->second));
  }
  return matches;
}

struct MeanWithInterval {
  double mean;
  Interval interval;
};

/// The estimates that have an interval in a folder's match for case `shown`, by metric.
std::map<std::string, MeanWithInterval> means_of(const Json& report, std::size_t shown) {
  std::map<std::string, MeanWithInterval> means;
  const Json& match = report.at("matches").at(shown);
  if (match.is_null()) return means;
  const Json& fields = report.at("fields").at("figures");
  const auto column = [&](const char* field) {
    return std::ranges::find(fields, Json(field)) - fields.begin();
  };
  for (std::size_t metric = 0;
       const Json& row : report.at("cases").at(match.get<std::size_t>()).at("figures")) {
    const std::string name = report.at("metrics").at(metric++).at("name");
    if (const Json& ends = row.at(column("ci95")); !ends.is_null())
      means[name] = {.mean = row.at(column("mean")), .interval = {.low = ends[0], .high = ends[1]}};
  }
  return means;
}

}  // namespace

void compare_folders(Json& reports) {
  const Json shown = std::ranges::max_element(reports, {}, [](const Json& report) {
                       return report.at("cases").size();
                     })->at("cases");
  for (Json& report : reports) report["matches"] = matches_of(report, shown);
  for (std::size_t index = 0; index < shown.size(); ++index) {
    const auto bases = means_of(reports.front(), index);
    for (std::size_t folder = 1; folder < reports.size(); ++folder) {
      Json differences = Json::object();
      for (const auto& [metric, own] : means_of(reports[folder], index)) {
        if (!bases.contains(metric)) continue;
        const MeanWithInterval& base = bases.at(metric);
        const auto [low, high] =
            unpaired_difference(own.mean, own.interval, base.mean, base.interval);
        differences[metric] = {own.mean - base.mean, {low, high}};
      }
      reports[folder]["from_first"].push_back(differences);
    }
  }
}

}  // namespace sortie
