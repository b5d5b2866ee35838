#include "host/results/sample_rows.hpp"

#include <ranges>

#include "host/base/rounding.hpp"
#include "host/results/csv.hpp"

namespace sortie {
namespace {

std::optional<double> sample_cell(PointMean first, PointMean second = {}) {
  constexpr int kDigits = 9;
  if (first.n + second.n == 0) return std::nullopt;
  const double share = static_cast<double>(second.n) / static_cast<double>(first.n + second.n);
  return to_digits(std::lerp(first.mean, second.mean, share), kDigits);
}

std::string matrix_name(std::size_t matrix, std::size_t inputs) {
  if (matrix == 0) return "A";
  return matrix > inputs ? "B" : fmt::format("AB{}", matrix);
}

}  // namespace

std::string sample_heading(const Study& study) {
  Csv csv;
  csv.cells("case", "point", "matrix");
  for (const UncertainInput& input : study.questions().inputs) csv.cells(input.key().name);
  for (const MetricInfo& metric : study.kind().metrics) csv.cells(metric.name);
  csv.end_row();
  return csv.take();
}

std::string sample_rows(const Study& study, std::size_t case_index, const Round& round,
                        const SampledSums& sums) {
  Csv csv;
  for (const auto& [point, means] : sums.means) {
    for (const auto [matrix, inputs] : std::views::enumerate(study.inputs_at(round, point))) {
      csv.cells(case_index, point, matrix_name(matrix, inputs.size()));
      for (const Json& value : inputs)
        value.is_number() ? csv.cells(value.get<double>()) : csv.cells(plain_text(value));
      for (const MetricInfo& metric : study.kind().metrics) {
        if (matrix == 0) {
          csv.cells(sample_cell(means.at(metric.column)));
        } else if (&metric == study.questions().sensitivity_metric) {
          const std::vector<PointMean>& halves = sums.halves.at(point);
          csv.cells(sample_cell(halves.at(2 * matrix), halves.at(2 * matrix + 1)));
        } else {
          csv.cells("");
        }
      }
      csv.end_row();
    }
  }
  return csv.take();
}

}  // namespace sortie
