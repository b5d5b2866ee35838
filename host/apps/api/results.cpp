// Reads a results folder back.

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <charconv>
#include <cmath>
#include <fstream>

#include "host/backend/allowance.hpp"
#include "host/base/error.hpp"
#include "host/report/answer/answer.hpp"
#include "host/report/answer/terminal.hpp"
#include "host/results/folder.hpp"
#include "host/results/summary.hpp"
#include "sortie/sortie.hpp"

namespace sortie {
namespace {

double number_or_nan(const Json& value) { return value.is_null() ? NAN : value.get<double>(); }

Figure figure_of(const Json& metric) {
  const Json& interval = metric.at("ci95");
  const auto end = [&](int side) {
    return interval.is_null() ? NAN : number_or_nan(interval.at(side));
  };
  return {.n = metric.at("n"),
          .mean = number_or_nan(metric.at("mean")),
          .se = number_or_nan(metric.at("se")),
          .low = end(0),
          .high = end(1),
          .reliable = metric.at("reliable") == true};
}

/// False unless the row has a number, or nothing, in each of so many columns.
bool append_row(std::string_view row, std::size_t columns, std::vector<double>& values) {
  const char* const end = row.data() + row.size();
  const char* at = row.data();
  for (std::size_t column = 0; column < columns; ++column) {
    if (column > 0 && (at == end || *at != ',')) return false;
    at = std::from_chars(column == 0 ? at : at + 1, end, values.emplace_back(NAN)).ptr;
  }
  return at == end;
}

}  // namespace

std::string Results::answer() const {
  Checkpoint checkpoint = read_results(folder);
  const Study study = checkpoint.identity.open();
  Answer answer(study);
  write_summary(study, std::move(checkpoint),
                {.each_case = [&](std::size_t index, const Json& each, const CaseSums&,
                                  const Settings&) { answer.add_case(index, each); },
                 .each_comparison = std::bind_front(&Answer::add_comparison, &answer)},
                own_share().cores);
  return answer_text(answer.finish());
}

std::vector<CaseResults> Results::cases() const {
  std::vector<CaseResults> all;
  try {
    const Json summary = Json::parse(std::ifstream(folder / kSummaryJson));
    for (const Json& each : summary.at("cases")) {
      CaseResults& own = all.emplace_back(each.at("name"), each.at("missions"));
      for (const auto& [name, metric] : each.at("metrics").items())
        own.metrics[name] = figure_of(metric);
    }
  } catch (const Json::exception&) {
    throw damaged_summary(folder);
  }
  return all;
}

Records Results::records() const {
  const std::filesystem::path path = folder / kMissionsCsv;
  std::ifstream file(path);
  std::string line;
  if (!std::getline(file, line))
    throw InputError("{}: there is no {} in it; run the study with records", folder.string(),
                     kMissionsCsv);
  Records records;
  boost::split(records.columns, line, boost::is_any_of(","));
  for (std::size_t number = 2; std::getline(file, line); ++number) {
    if (file.eof() || !append_row(line, records.columns.size(), records.values))
      throw InputError("{}: line {} is damaged; restore it from a copy", path.string(), number);
  }
  return records;
}

}  // namespace sortie
