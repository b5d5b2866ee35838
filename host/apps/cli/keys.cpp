// Prints the declarations as Markdown. docs/keys.md is this command's output.

#include "host/apps/fit/keys.hpp"

#include <fmt/format.h>

#include "host/apps/cli/commands.hpp"

namespace sortie::cli {
namespace {

void print_keys(std::span<const Key> keys) {
  fmt::print("\n| key | default | unit | meaning | allowed |\n|---|---|---|---|---|\n");
  for (const Key& key : keys) {
    fmt::print("| `{}` | {} | {} | {} | {} |\n", key.name, key.fallback.dump(), key.unit, key.help,
               key.domain.description);
  }
}

void print_metrics(std::string_view heading, const std::vector<MetricInfo>& metrics) {
  if (metrics.empty()) return;
  fmt::print("\n| {} | unit | meaning |\n|---|---|---|\n", heading);
  for (const MetricInfo& metric : metrics)
    fmt::print("| `{}` | {} | {} |\n", metric.name, metric.unit, metric.help);
}

void print_kind(const MissionKind& kind) {
  fmt::print("## The `{}` mission\n\n{}\n", kind.name, kind.help);
  print_keys(kind.keys);
  print_metrics("metric", kind.metrics);
  print_metrics("curve", kind.curves);
}

void print_fit() {
  fmt::print("## `sortie fit`\n\nWhat is not given with `--set` is estimated from the points.\n");
  print_keys(fitting::fit_keys());
}

}  // namespace

void keys(const std::string& mission) {
  if (!mission.empty()) {
    mission == "fit" ? print_fit() : print_kind(mission_kind(mission));
    return;
  }
  fmt::print(
      "# Keys and metrics\n\n`sortie keys` prints this page. A mission's keys go under `scenario`, "
      "or after `--set`.\n\n## A study\n");
  print_keys(study_keys());
  const Domain metric = shaped("the name of one of the mission's metrics", Json::value_t::string);
  fmt::print("\n### `stop`\n");
  print_keys(stop_keys(metric));
  fmt::print("\n### Each of `require`\n");
  print_keys(requirement_keys(metric));
  for (const MissionKind* kind : mission_kinds()) {
    fmt::print("\n");
    print_kind(*kind);
  }
  fmt::print("\n");
  print_fit();
}

}  // namespace sortie::cli
