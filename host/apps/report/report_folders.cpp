#include "host/apps/report/report_folders.hpp"

#include <fstream>

#include "host/apps/bench/bench.hpp"
#include "host/backend/allowance.hpp"
#include "host/base/error.hpp"
#include "host/report/exhibit.hpp"
#include "host/report/page.hpp"
#include "host/results/folder.hpp"

namespace sortie {
namespace {

Json exhibit_of(const std::filesystem::path& folder, std::size_t studies) {
  Checkpoint checkpoint = read_results(folder);
  if (!Json::accept(std::ifstream(folder / kSummaryJson))) throw damaged_summary(folder);
  const Study study = checkpoint.identity.open();
  Exhibit exhibit(study, checkpoint.identity, studies);
  write_summary(study, std::move(checkpoint), exhibit.sinks(), own_share().cores);
  return exhibit.finish(folder, read_run(folder));
}

bool is_benchmark(const std::filesystem::path& folder) {
  return std::filesystem::exists(folder / bench::kBenchJson) &&
         !std::filesystem::exists(folder / kCheckpointFile);
}

}  // namespace

std::filesystem::path report_folders(const std::vector<std::filesystem::path>& folders,
                                     const std::filesystem::path& out) {
  Json exhibits = Json::array();
  const bool are_benchmarks = is_benchmark(folders.front());
  for (const std::filesystem::path& folder : folders) {
    if (is_benchmark(folder) != are_benchmarks)
      throw InputError("only one of {} and {} is a benchmark; compare benchmarks, or studies",
                       folders.front().string(), folder.string());
    exhibits.push_back(are_benchmarks ? bench::read_bench(folder)
                                      : exhibit_of(folder, folders.size()));
  }
  const bool alone = folders.size() == 1;
  const std::filesystem::path usual = alone ? folders.front() / kReportHtml : "comparison.html";
  const std::filesystem::path path = out.empty() ? usual : page_path(out, kReportHtml);
  if (are_benchmarks) {
    write_page(path, "bench", exhibits);
  } else {
    write_page(path, alone ? "study" : "comparison", alone ? exhibits.front() : exhibits);
  }
  return path;
}

}  // namespace sortie
