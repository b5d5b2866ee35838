#include "tests/support/flying.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>

#include "host/backend/cpu.hpp"
#include "host/campaign/campaign.hpp"
#include "host/error.hpp"
#include "host/results/summary.hpp"
#include "host/study/json_text.hpp"

namespace sortie::testing {
namespace {

/// Keeps the rows' own bytes.
struct RawRecords final : RecordSink {
  std::string bytes;

  [[nodiscard]] std::string format(std::uint64_t /*first*/,
                                   std::span<const double> rows) const override {
    return {reinterpret_cast<const char*>(rows.data()), rows.size_bytes()};
  }
  void write(const std::string& text) override { bytes += text; }
};

}  // namespace

Study study_of(const std::string& mission, std::string_view scenario, std::uint64_t missions) {
  return Study({{"mission", mission}, {"missions", missions}, {"scenario", parse_json(scenario)}});
}

Plan plan_of(const Study& study) { return study.kind().prepare(study.scenario()); }

std::vector<double> Flown::column(const std::string& metric) const {
  std::vector<double> values;
  const std::size_t first = std::ranges::find(kind->metrics, metric, &MetricInfo::name)->column;
  for (std::size_t index = first; index < rows.size(); index += kind->metrics.size())
    values.push_back(rows[index]);
  return values;
}

Flown fly(const Study& study, const Plan& plan, const Workers& workers,
          std::uint64_t first_mission) {
  RawRecords records;
  const Tally tally = fly_campaign({.seed = study.seed(),
                                    .missions = {.first = first_mission, .count = study.missions()},
                                    .records = &records},
                                   plan, workers);
  std::vector<double> rows(records.bytes.size() / sizeof(double));
  std::memcpy(rows.data(), records.bytes.data(), records.bytes.size());
  return {.summary = summarize(study, tally),
          .curves = curves_table(study.kind(), plan, tally),
          .rows = rows,
          .kind = &study.kind()};
}

Flown fly(const Study& study, std::string_view isa, unsigned threads) {
  const Plan plan = plan_of(study);
  return fly(study, plan, cpu_workers(plan, instruction_set(isa), threads));
}

void expect_same(const Flown& actual, const Flown& expected) {
  EXPECT_EQ(actual.summary.dump(1), expected.summary.dump(1));
  EXPECT_EQ(actual.curves, expected.curves);
  EXPECT_TRUE(std::ranges::equal(std::as_bytes(std::span(actual.rows)),
                                 std::as_bytes(std::span(expected.rows))));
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
