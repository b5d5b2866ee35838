#pragma once

// Rows stream into a spool file for each case, and are gathered into missions.csv when a run ends.
// A row is known by its case and mission, so one that a killed run leaves to be flown again is
// dropped.

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "host/model/kind.hpp"
#include "host/results/file.hpp"

namespace sortie {

class RecordSpool {
 public:
  /// Mends any row that a killed run left half written.
  explicit RecordSpool(std::filesystem::path folder);

  void append(std::size_t case_index, const std::string& rows);
  /// Puts all rows so far on the disk. It may run beside `append`.
  void sync();

 private:
  std::filesystem::path folder_;
  std::mutex mutex_;
  std::set<std::size_t> unsynced_;
};

/// The rows that a case's sums stand for.
struct RecordCount {
  std::uint64_t rows = 0;
  std::uint64_t end = 0;  // Their missions are all below this.
};

/// Where rows are to be found. None of them need exist.
struct RecordSources {
  std::vector<std::filesystem::path> files{};  // Each an earlier missions.csv.
  std::filesystem::path spool{};
};

/// Throws InputError if a row is missing.
void check_records(const std::vector<RecordCount>& cases, const RecordSources& sources);

/// Writes them in the order of case and mission. It throws likewise.
void gather_records(const MissionKind& kind, const std::vector<RecordCount>& cases,
                    const RecordSources& sources, File& out);

}  // namespace sortie
