#pragma once

// The files that a study names are part of it. They are read once, and travel with it.

#include <cstddef>
#include <map>
#include <memory>
#include <string>

#include "host/stats/bytes.hpp"

namespace sortie {

/// CRC-64, in hexadecimal.
std::string checksum_of(std::string_view bytes);

struct InputFile {
  static constexpr std::size_t kLargestBytes = std::size_t{512} << 20;

  std::string contents;
  std::string checksum;

  explicit InputFile(std::string bytes);
};

/// By each one's path, as the study gives it.
using InputFiles = std::map<std::string, std::shared_ptr<const InputFile>>;

void write_files(ByteWriter& bytes, const InputFiles& files);
InputFiles read_files(ByteReader& bytes);

}  // namespace sortie
