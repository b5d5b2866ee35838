#pragma once

#include "host/campaign/campaign.hpp"
#include "host/mission/kind.hpp"
#include "host/results/pending_file.hpp"

namespace sortie {

/// missions.csv: a row for each mission, streamed as they are flown.
class RecordsCsv final : public RecordSink {
 public:
  RecordsCsv(std::filesystem::path path, const MissionKind& kind);

  [[nodiscard]] std::string format(std::uint64_t first,
                                   std::span<const double> rows) const override;
  void write(const std::string& text) override { file_.write(text); }

  PendingFile& file() { return file_; }

 private:
  PendingFile file_;
  const MissionKind& kind_;
};

}  // namespace sortie
