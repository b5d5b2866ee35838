#include "host/config/input_file.hpp"

#include <fmt/format.h>

#include <boost/crc.hpp>
#include <utility>

namespace sortie {

std::string checksum_of(std::string_view bytes) {
  boost::crc_optimal<64, 0x42F0E1EBA9EA3693, ~0ULL, ~0ULL, true, true> crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return fmt::format("{:016x}", crc.checksum());
}

InputFile::InputFile(std::string bytes)
    : contents(std::move(bytes)), checksum(checksum_of(contents)) {}

void write_files(ByteWriter& bytes, const InputFiles& files) {
  bytes.number(files.size());
  for (const auto& [path, file] : files) {
    bytes.text(path);
    bytes.text(file->contents);
  }
}

InputFiles read_files(ByteReader& bytes) {
  InputFiles files;
  for (std::size_t left = bytes.size(); left > 0; --left) {
    const std::string path(bytes.text());
    files[path] = std::make_shared<const InputFile>(std::string(bytes.text()));
  }
  return files;
}

}  // namespace sortie
