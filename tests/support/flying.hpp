#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "host/campaign/executor.hpp"
#include "host/study/study.hpp"

namespace sortie::testing {

/// A study of `missions` with seed 1. `scenario` is JSON text, whose keys may be dotted.
Study study_of(const std::string& mission, std::string_view scenario, std::uint64_t missions);
Study study_from(std::string_view text);
/// A `search` over a raster of chances, which is `cell(x, y)` with y from the south. NaN is NODATA.
Study study_on_raster(int width, int height, const std::function<double(int x, int y)>& cell,
                      Json scenario, std::uint64_t missions);

/// On the fastest instruction set by default.
Executors executors_for(const Study& study, Workers workers);
Workers cpu_workers(unsigned threads, std::string_view isa = "");

/// Everything that a campaign leaves.
struct Flown {
  Json summary{};
  std::string curves{};
  std::vector<std::vector<double>> rows{};  // Of each case.
  const MissionKind* kind = nullptr;

  [[nodiscard]] const Json& figures(const std::string& metric, std::size_t case_index = 0) const {
    return summary["cases"][case_index]["metrics"].at(metric);
  }
  [[nodiscard]] const Json& comparison(const std::string& metric, std::size_t case_index = 1) const;
  [[nodiscard]] double mean(const std::string& metric, std::size_t case_index = 0) const {
    return figures(metric, case_index)["mean"].get<double>();
  }
  [[nodiscard]] double se(const std::string& metric) const {
    return figures(metric)["se"].get<double>();
  }
  /// The metric of each mission.
  [[nodiscard]] std::vector<double> column(const std::string& metric,
                                           std::size_t case_index = 0) const;
};

/// Fails the test unless a metric and its `expected_` twin have one mean, within four paired
/// errors.
void expect_calibrated(const Flown& flown, const std::string& metric, std::size_t case_index = 0);

Flown fly(const Study& study, Workers workers);
Flown fly(const Study& study, std::string_view isa = "", unsigned threads = 2);
Flown fly_without_records(const Study& study);

/// Fails the test unless both hold the same bytes.
void expect_same(const Flown& actual, const Flown& expected);

/// The message of the InputError that `action` must throw.
std::string complaint_of(const std::function<void()>& action);

}  // namespace sortie::testing
