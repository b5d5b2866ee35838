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

#include "host/mission/kind.hpp"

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

/// Writes `path` in the order of case and mission, from earlier missions.csv files and a spool,
/// which need not exist. Throws InputError if a row is missing.
void gather_records(const MissionKind& kind, const std::vector<RecordCount>& cases,
                    const std::vector<std::filesystem::path>& files,
                    const std::filesystem::path& spool, const std::filesystem::path& path);

}  // namespace sortie
