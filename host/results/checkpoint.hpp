#pragma once

// checkpoint.bin: all that is needed to carry on, extend or merge a campaign. It is a log, so
// saving costs only what has changed. docs/reference/campaigns.md gives its layout.

#include <boost/crc.hpp>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "host/results/comparison_group.hpp"
#include "host/results/file.hpp"
#include "host/results/shard.hpp"

namespace sortie {

/// What a folder's campaign is.
struct Identity {
  Json study;  // Resolved.
  Shard shard;
  bool records = false;
  int model_version = 0;
  InputFiles files{};
  Json typed_units = Json::object();  // For answers alone.

  static Identity of(const Study& study, Shard shard = {}, bool records = false) {
    return {study.resolved(),      shard,         records,
            study.model_version(), study.files(), study.typed_units()};
  }
  [[nodiscard]] Study open() const {
    Study opened(study, files, model_version);
    opened.set_typed_units(typed_units);
    return opened;
  }
};

struct Checkpoint {
  Identity identity;
  PackedGroups groups;

  /// Throws InputError if it is damaged, or of a later format.
  static Checkpoint read(const std::filesystem::path& path);
  /// From what follows its first line.
  static Checkpoint unpack(std::string_view body);
};

/// However its process ends, the file holds the state after some whole number of `append`s.
class CheckpointWriter {
 public:
  /// Replaces the file.
  CheckpointWriter(std::filesystem::path path, const Checkpoint& checkpoint);

  void append(const std::map<std::size_t, std::string>& groups);
  /// Writes the file anew if much of it is outdated. It must hold `checkpoint` already.
  void compact(const Checkpoint& checkpoint);

 private:
  void replace(const Checkpoint& checkpoint);
  void write_entry(File& file, std::size_t group, const std::string& sums);
  void write_counted(File& file, const std::string& bytes);
  void write_head(File& file) const;

  std::filesystem::path path_;
  /// Kept open, to notice another run's checkpoint where a file system has no locks.
  std::shared_ptr<const File> published_;
  std::uint64_t length_ = 0;
  boost::crc_32_type crc_;
  std::vector<std::size_t> sizes_;  // Of each group's latest entry.
  std::uint64_t outdated_ = 0;      // Bytes of its earlier ones.
};

}  // namespace sortie
