#pragma once

// Sortie's C++ interface. Bad input throws std::invalid_argument, whose message names the key and
// the remedy. Any other failure throws another std::exception.

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)
namespace sortie {

std::string_view version();

/// Where to compute, as the command line's options of these names.
struct Processors {
  std::string backend = "auto";       // Or "cpu" or "cuda".
  std::string isa{};                  // The fastest if empty.
  std::optional<unsigned> threads{};  // One for each core by default.
  std::vector<int> devices{};         // All if empty.
};

/// The options of `sortie run`.
struct RunRequest {
  std::filesystem::path out{};  // results/<name> if empty.
  std::optional<std::uint64_t> missions{}, seed{};
  std::vector<std::string> set{};  // Each is "key=value".
  /// The contents of files that the study names, by that name, for those that are not on a disk.
  std::map<std::string, std::string> files{};
  Processors processors{};
  std::string shard = "0/1";
  std::optional<double> max_seconds{};
  bool records = false;
  bool overwrite = false;
  /// Called on the caller's thread, about 20 times a second. False saves the work and returns.
  std::function<bool(std::uint64_t flown, std::uint64_t left)> progress{};
};

/// A metric's mean, and its 95% interval. What is not defined is NaN.
struct Figure {
  std::uint64_t n = 0;
  double mean = 0, se = 0, low = 0, high = 0;
  bool reliable = false;
};

struct CaseResults {
  std::string name;
  std::uint64_t missions = 0;
  std::map<std::string, Figure> metrics;
};

/// missions.csv, row by row. A metric that a mission lacks is NaN.
struct Records {
  std::vector<std::string> columns;
  std::vector<double> values;
};

/// A results folder. `Results{.folder = path}` reads that of an earlier run.
struct Results {
  std::filesystem::path folder;
  bool finished = true;
  std::vector<std::string> warnings{};  // Such as of a GPU that failed.

  /// What `sortie run` prints: the question, its answer in plain words, and one table.
  [[nodiscard]] std::string answer() const;
  [[nodiscard]] std::vector<CaseResults> cases() const;
  [[nodiscard]] Records records() const;
};

/// `study` is a JSON file or the name of a bundled study. An unfinished folder is carried on.
Results run(const std::string& study, const RunRequest& request = {});
/// Likewise, from a study's text. Its paths start at the working folder.
Results run_json(std::string_view study, const RunRequest& request = {});

/// The options of `sortie fit`.
struct FitRequest {
  std::filesystem::path out{};         // results/<file>-fit if empty.
  std::vector<std::string> columns{};  // The headings of x and y in a file.
  std::string crs{};                   // Such as "EPSG:4326".
  std::string searched{}, area{};      // Each is "xmin,ymin,xmax,ymax", a GIS file, or GeoJSON.
  double position_error = 0;
  std::vector<std::string> set{};
  Processors processors{};
  bool self_check = true;
  bool overwrite = false;
  /// Called on the caller's thread between the stages. It may throw, and then no file is written.
  std::function<void()> between_stages{};
  std::string cleared{};  // Ground in which every mine has been found, given as `searched` is.
  std::vector<std::string> where{};  // Each is "COLUMN=VALUE".
};

using Position = std::array<double, 2>;  // x or longitude, and then y or latitude.

struct Suspect {
  Position position;
  double probability;  // That an unfound mine lies in its ellipse.
};

/// The map is an order of priority for the search. It is never evidence that ground is clear.
struct FitResults {
  std::filesystem::path folder;
  std::string verdict;             // "pattern", "ambiguous", "too-coarse" or "none".
  std::vector<Suspect> look_next;  // Best first.
};

FitResults fit(const std::filesystem::path& points, const FitRequest& request = {});
/// They are planar metres, unless the request has a `crs`.
FitResults fit(std::span<const Position> points, const FitRequest& request = {});

}  // namespace sortie
#pragma GCC visibility pop
