#include "host/apps/bench/bench.hpp"

#include <fmt/format.h>

#include "host/apps/cli/commands.hpp"
#include "host/report/answer/text.hpp"
#include "host/results/folder.hpp"

namespace sortie::cli {
namespace {

std::string median_text(const Json& rate) {
  if (rate.is_null()) return "";
  const auto median = rate.at("median").get<double>();
  if (median >= 1e6)
    return median >= 1e9 ? fmt::format("{:.3g} G", median / 1e9)
                         : fmt::format("{:.3g} M", median / 1e6);
  return fmt::format("{:.{}f}", median, median < 100 ? 1 : 0);
}

std::string spread_text(const Json& rate) {
  return fmt::format("{:.0f}%",
                     100 * (rate.at("most").get<double>() - rate.at("least").get<double>()) /
                         rate.at("median").get<double>());
}

void print_backend(const Json& backend) {
  const char* unit = backend.at("name") == "cuda" ? "GPU" : "thread";
  fmt::print("{}, {} of {}: {} draws a second\n\n", backend.at("name").get<std::string>(),
             counted(backend.at("units"), unit), backend.at("hardware").get<std::string>(),
             median_text(backend.at("draws_per_second")));
  std::vector<Row> rows{{"a second", "missions", "spread", "cell updates", "of draws",
                         "likelihoods", "start-up", "workspace"}};
  for (const Json& each : backend.at("results")) {
    const Json& share = each.at("share_of_draw_ceiling");
    rows.push_back({each.at("workload"), median_text(each.at("missions_per_second")),
                    spread_text(each.at("missions_per_second")),
                    median_text(each.at("cell_updates_per_second")),
                    share.is_null() ? "" : fmt::format("{:.2g}%", 100 * share.get<double>()),
                    median_text(each.at("likelihood_evaluations_per_second")),
                    fmt::format("{:.1f} ms", 1e3 * each.at("start_up_seconds").get<double>()),
                    size_text(each.at("workspace_bytes"))});
  }
  for (const Json& each : backend.at("scaling"))
    rows.push_back({"search, small, on " + counted(each.at("units"), unit),
                    median_text(each.at("missions_per_second")),
                    spread_text(each.at("missions_per_second")), "", "", "", "", ""});
  fmt::print("{}\n", aligned(rows, "<>>>>>>>"));
}

}  // namespace

void benchmark(bench::BenchOptions options) {
  options.announce = [](const std::string& what) { fmt::print(stderr, "Timing {}\n", what); };
  const Json results = bench::run_bench(options);
  for (const Json& backend : results.at("backends")) print_backend(backend);
  fmt::print(
      "Each is a median. Every workload was checked, bit for bit. Peak memory was {}.\nResults are "
      "in {}; start with {}\n",
      size_text(results.at("peak_memory_bytes")), options.folder.string(),
      (options.folder / kReportHtml).string());
}

}  // namespace sortie::cli
