#pragma once

// What each command does, once command_line.cpp has read its options.

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "host/apps/bench/bench.hpp"
#include "host/backend/backend.hpp"

namespace sortie::cli {

/// Options that stand for a key, such as `--seed`, by the key's name and as typed.
using TypedValues = std::map<std::string, std::string>;

struct RunArguments {
  std::string study;
  std::string out;
  TypedValues study_keys;
  std::vector<std::string> assignments;
  BackendOptions backend;
  std::optional<std::string> shard;
  std::optional<double> max_seconds;
  bool records = false;
  bool overwrite = false;
  bool dry_run = false;
};

struct MergeArguments {
  std::vector<std::filesystem::path> folders;
  std::filesystem::path out;
  bool overwrite = false;
};

struct ReplayArguments {
  std::filesystem::path folder;
  std::string which_case = "0";
  std::uint64_t mission = 0;
};

struct ReportArguments {
  std::vector<std::filesystem::path> folders;
  std::filesystem::path out;
};

struct FitArguments {
  std::filesystem::path points, out;
  std::vector<std::string> columns, where, assignments;
  std::string crs, searched, cleared, area;
  double position_error = 0;
  BackendOptions backend;
  bool no_self_check = false;
  bool overwrite = false;
};

struct RiskArguments {
  TypedValues cell_keys;
  std::filesystem::path out;
  bool as_json = false;
};

/// Returns the signal that ended it early, or 0.
int run(const RunArguments& arguments);
void merge(const MergeArguments& arguments);
void report(const ReportArguments& arguments);
void fit_points(const FitArguments& arguments);
void replay(const ReplayArguments& arguments);
void studies(const std::string& name);
/// `subject` is a kind of mission, a key or a metric, or empty for all.
void keys(const std::string& subject);
void risk(const RiskArguments& arguments);
void benchmark(bench::BenchOptions options);
/// With a `report`, it also times the machine, and writes all that it finds there.
void doctor(const std::optional<std::filesystem::path>& report);

}  // namespace sortie::cli
