// Prints the declarations as Markdown. docs/reference/keys.md is this command's output.

#include "host/apps/fit/keys.hpp"

#include <fmt/format.h>

#include <utility>

#include "host/apps/cli/commands.hpp"
#include "host/base/error.hpp"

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

struct Section {
  std::string name;
  std::vector<Key> keys;
};

std::vector<Section> study_sections() {
  const Domain metric = shaped("the name of one of the mission's metrics", Json::value_t::string);
  return {{"stop", stop_keys(metric)},   {"require", requirement_keys(metric)},
          {"sampling", sampling_keys()}, {"sensitivity", sensitivity_keys(metric)},
          {"solve", solve_keys()},       {"rank", rank_keys()}};
}

/// Prints each key and metric that has a name, or that lies in the section of that name.
class Explainer {
 public:
  explicit Explainer(std::string name) : name_(std::move(name)) {}

  void look_in(std::span<const Key> keys, const std::string& place,
               const std::string& prefix = "") {
    for (const Key& key : keys) {
      if (!begins_entry(prefix + key.name, place, key.help, key.unit)) continue;
      fmt::print("  Give {}.\n", key.domain.description);
      if (!key.fallback.is_null()) fmt::print("  The default is {}.\n", key.fallback.dump());
      if (key.effect.holds) fmt::print("  It has an effect only {}.\n", key.effect.description);
    }
  }
  void look_in(const std::vector<MetricInfo>& metrics, const std::string& place) {
    for (const MetricInfo& metric : metrics)
      begins_entry(metric.name, place, metric.help, metric.unit);
  }

  void refuse_if_unknown() const {
    if (found_) return;
    throw InputError("{} is no kind of mission, key or metric; {}", name_,
                     suggestion_for(name_, known_, "`sortie keys` lists them all"));
  }
  void know(const std::string& name) { known_.push_back(name); }

 private:
  bool begins_entry(const std::string& name, const std::string& place, const std::string& help,
                    const std::string& unit) {
    know(name);
    if (name != name_ && !name.starts_with(name_ + ".")) return false;
    fmt::print("{}{}, {}\n  {}.\n", std::exchange(found_, true) ? "\n" : "", name, place, help);
    if (!unit.empty()) fmt::print("  Its unit is {}.\n", unit);
    return true;
  }

  std::string name_;
  std::vector<std::string> known_;
  bool found_ = false;
};

void explain(const std::string& name) {
  Explainer explainer(name);
  explainer.look_in(study_keys(), "a key of a study");
  for (const auto& [section, keys] : study_sections())
    explainer.look_in(keys, "a key of a study", section + ".");
  for (const MissionKind* kind : mission_kinds()) {
    if (kind->name == name) {
      print_kind(*kind);
      return;
    }
    explainer.know(kind->name);
    explainer.look_in(kind->keys, fmt::format("a key of the {} mission", kind->name));
    explainer.look_in(kind->metrics, fmt::format("a metric of the {} mission", kind->name));
    explainer.look_in(kind->curves, fmt::format("a curve of the {} mission", kind->name));
  }
  explainer.look_in(fitting::fit_keys(), "a key of `sortie fit`");
  explainer.refuse_if_unknown();
}

}  // namespace

void keys(const std::string& subject) {
  if (!subject.empty()) {
    subject == "fit" ? print_fit() : explain(subject);
    return;
  }
  fmt::print(
      "# Keys and metrics\n\n`sortie keys` prints this page, and `sortie keys NAME` explains one "
      "entry. A mission's keys go under `scenario`, "
      "or after `--set`.\n\n## A study\n");
  print_keys(study_keys());
  for (const auto& [name, keys] : study_sections()) {
    fmt::print("\n### {}`{}`\n", name == "require" ? "Each of " : "", name);
    print_keys(keys);
  }
  for (const MissionKind* kind : mission_kinds()) {
    fmt::print("\n");
    print_kind(*kind);
  }
  fmt::print("\n");
  print_fit();
}

}  // namespace sortie::cli
