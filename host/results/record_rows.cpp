#include "host/results/record_rows.hpp"

#include "host/results/csv.hpp"

namespace sortie {

std::string record_heading(const MissionKind& kind) {
  Csv csv;
  csv.cells("case", "mission");
  for (const MetricInfo& metric : kind.metrics) csv.cells(metric.name);
  csv.end_row();
  return csv.take();
}

std::string record_rows(const MissionKind& kind, std::size_t case_index, std::uint64_t first,
                        std::span<const double> rows) {
  const std::size_t columns = kind.metrics.size();
  Csv csv;
  for (std::size_t row = 0; row < rows.size() / columns; ++row) {
    csv.cells(case_index, first + row);
    for (const MetricInfo& metric : kind.metrics) csv.cells(rows[row * columns + metric.column]);
    csv.end_row();
  }
  return csv.take();
}

}  // namespace sortie
