#include "host/apps/report/report_folders.hpp"

#include <fstream>

#include "host/apps/bench/bench.hpp"
#include "host/backend/allowance.hpp"
#include "host/base/error.hpp"
#include "host/report/folder_comparison.hpp"
#include "host/report/page.hpp"
#include "host/report/report_data.hpp"
#include "host/results/folder.hpp"

namespace sortie {
namespace {

Json report_data_of(const std::filesystem::path& folder, std::size_t studies) {
  Checkpoint checkpoint = read_results(folder);
  if (!Json::accept(std::ifstream(folder / kSummaryJson))) throw damaged_summary(folder);
  const Study study = checkpoint.identity.open();
  ReportData data(study, checkpoint.identity, studies);
  write_summary(study, std::move(checkpoint), data.sinks(), own_share().cores);
  return data.finish(folder, read_run(folder));
}

bool is_benchmark(const std::filesystem::path& folder) {
  return std::filesystem::exists(folder / bench::kBenchJson) &&
         !std::filesystem::exists(folder / kCheckpointFile);
}

}  // namespace

std::filesystem::path report_folders(const std::vector<std::filesystem::path>& folders,
                                     const std::filesystem::path& out) {
  Json reports = Json::array();
  const bool are_benchmarks = is_benchmark(folders.front());
  for (const std::filesystem::path& folder : folders) {
    if (is_benchmark(folder) != are_benchmarks)
      throw InputError("only one of {} and {} is a benchmark; compare benchmarks, or studies",
                       folders.front().string(), folder.string());
    reports.push_back(are_benchmarks ? bench::read_bench(folder)
                                     : report_data_of(folder, folders.size()));
  }
  const bool alone = folders.size() == 1;
  const std::filesystem::path usual = alone ? folders.front() / kReportHtml : "comparison.html";
  const std::filesystem::path path = out.empty() ? usual : page_path(out, kReportHtml);
  if (are_benchmarks) {
    write_page(path, "bench", reports);
  } else {
    if (!alone) compare_folders(reports);
    write_page(path, alone ? "study" : "comparison", alone ? reports.front() : reports);
  }
  return path;
}

}  // namespace sortie
