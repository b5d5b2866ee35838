#include "host/results/records_csv.hpp"

#include <utility>

#include "host/results/csv.hpp"

namespace sortie {

RecordsCsv::RecordsCsv(std::filesystem::path path, const MissionKind& kind)
    : file_(std::move(path)), kind_(kind) {
  Csv header;
  header.cells("case", "mission");
  for (const MetricInfo& metric : kind.metrics) header.cells(metric.name);
  header.end_row();
  file_.write(header.take());
}

std::string RecordsCsv::format(std::uint64_t first, std::span<const double> rows) const {
  const std::size_t columns = kind_.metrics.size();
  Csv csv;
  for (std::size_t row = 0; row < rows.size() / columns; ++row) {
    csv.cells(0, first + row);
    for (const MetricInfo& metric : kind_.metrics) csv.cells(rows[row * columns + metric.column]);
    csv.end_row();
  }
  return csv.take();
}

}  // namespace sortie
