#include "tests/support/flying.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "host/backend/cpu.hpp"
#include "host/base/error.hpp"
#include "host/campaign/campaign.hpp"
#include "host/config/json_text.hpp"
#include "host/results/summary.hpp"

namespace sortie::testing {
namespace {

/// The metrics of some rows of missions.csv, which read back exactly.
void read_rows(const MissionKind& kind, std::string_view text, std::vector<double>& rows) {
  const auto next_cell = [&] {
    const std::size_t end = text.find_first_of(",\n");
    double value = kAbsent;
    std::from_chars(text.begin(), text.begin() + end, value);
    text.remove_prefix(end + 1);
    return value;
  };
  while (!text.empty()) {
    next_cell();
    next_cell();
    const std::size_t row = rows.size();
    rows.resize(row + kind.metrics.size());
    for (const MetricInfo& metric : kind.metrics) rows[row + metric.column] = next_cell();
  }
}

Flown summarize(const Campaign& campaign, const Executors& executors) {
  const Study& study = campaign.study;
  Checkpoint checkpoint{.identity = Identity::of(study), .groups = {}};
  fly_campaign(campaign, executors, checkpoint.groups);
  std::string summary;
  Flown flown{.kind = &study.kind()};
  write_summary(study, checkpoint,
                {.summary_json = [&](std::string_view text) { summary += text; },

                 .curves_csv = [&](std::string_view text) { flown.curves += text; }},
                1);
  flown.summary = Json::parse(summary);
  return flown;
}

}  // namespace

Study study_of(const std::string& mission, std::string_view scenario, std::uint64_t missions) {
  return Study({{"mission", mission}, {"missions", missions}, {"scenario", parse_json(scenario)}});
}

Study study_from(std::string_view text) { return Study(parse_json(text)); }

Study study_on_raster(int width, int height, const std::function<double(int x, int y)>& cell,
                      Json scenario, std::uint64_t missions) {
  std::string text = fmt::format(
      "ncols {}\nnrows {}\nxllcenter 0\nyllcenter 0\ncellsize 1\nNODATA_value -1\n", width, height);
  for (int y = height - 1; y >= 0; --y) {
    for (int x = 0; x < width; ++x)
      text += fmt::format("{} ", std::isnan(cell(x, y)) ? -1 : cell(x, y));
    text += '\n';
  }
  scenario["world.prior.file"] = "prior.asc";
  return Study({{"mission", "search"}, {"missions", missions}, {"scenario", scenario}},
               {{"prior.asc", std::make_shared<const InputFile>(text)}});
}

Executors executors_for(const Study& study, Workers workers) {
  return local_executors(study, std::move(workers), study.plan_for(0));
}

Workers cpu_workers(unsigned threads, std::string_view isa) {
  Workers workers(threads);
  std::ranges::generate(workers, [&] { return cpu_worker(instruction_set(isa)); });
  return workers;
}

std::vector<double> Flown::column(const std::string& metric, std::size_t case_index) const {
  std::vector<double> values;
  const std::vector<double>& all = rows.at(case_index);
  const std::size_t first = std::ranges::find(kind->metrics, metric, &MetricInfo::name)->column;
  for (std::size_t index = first; index < all.size(); index += kind->metrics.size())
    values.push_back(all[index]);
  return values;
}

const Json& Flown::comparison(const std::string& metric, std::size_t case_index) const {
  for (const Json& each : summary.at("comparisons")) {
    if (each.at("metric") == metric && each.at("case") == case_index) return each;
  }
  throw std::out_of_range("there is no such comparison");
}

Flown fly(const Study& study, Workers workers) {
  std::vector<std::vector<double>> rows(study.design().cases());
  const auto keep = [&](std::size_t index, const std::string& text) {
    read_rows(study.kind(), text, rows[index]);
  };
  Flown flown =
      summarize({.study = study, .records = keep}, executors_for(study, std::move(workers)));
  flown.rows = std::move(rows);
  return flown;
}

Flown fly(const Study& study, std::string_view isa, unsigned threads) {
  return fly(study, cpu_workers(threads, isa));
}

Flown fly_without_records(const Study& study) {
  return summarize({.study = study}, executors_for(study, cpu_workers(1)));
}

void expect_calibrated(const Flown& flown, const std::string& metric, std::size_t case_index) {
  const std::vector<double> counted = flown.column(metric, case_index);
  const std::vector<double> expected = flown.column("expected_" + metric, case_index);
  double squares = 0;
  for (std::size_t i = 0; i < counted.size(); ++i) squares += std::pow(counted[i] - expected[i], 2);
  EXPECT_NEAR(flown.mean(metric, case_index), flown.mean("expected_" + metric, case_index),
              4 * std::sqrt(squares) / static_cast<double>(counted.size()))
      << metric << " of " << flown.summary["cases"][case_index]["name"];
}

void expect_same(const Flown& actual, const Flown& expected) {
  EXPECT_EQ(actual.summary.dump(1), expected.summary.dump(1));
  EXPECT_EQ(actual.curves, expected.curves);
  EXPECT_TRUE(std::ranges::equal(actual.rows, expected.rows, [](const auto& a, const auto& b) {
    return std::ranges::equal(std::as_bytes(std::span(a)), std::as_bytes(std::span(b)));
  }));
}

std::string complaint_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no complaint";
}

}  // namespace sortie::testing
