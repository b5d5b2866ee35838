#include "host/results/checkpoint.hpp"

#include <fstream>
#include <utility>

#include "host/base/error.hpp"

namespace sortie {
namespace {

constexpr std::string_view kMagic = "sortie checkpoint ";

InputError damaged_checkpoint(std::string_view how) {
  return InputError(
      "checkpoint.bin is damaged: {}. Restore it from a copy, or start again with --overwrite",
      how);
}

/// Always as long, so that it can be rewritten in place.
std::string head_line(std::uint64_t length, std::uint32_t crc) {
  return fmt::format("{}{:04} {:016} {:010}\n", kMagic, kFormat, length, crc);
}

std::string read_body(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string magic(kMagic.size(), '\0');
  int format = 0;
  std::uint64_t length = 0;
  std::uint32_t expected = 0;
  file.read(magic.data(), std::ssize(magic)) >> format >> length >> expected;
  if (!file || magic != kMagic || file.get() != '\n')
    throw damaged_checkpoint("its first line is not a checkpoint's");
  if (format != kFormat) {
    throw InputError(
        "{} has format {}, and this version of Sortie reads format {}; use the version that wrote "
        "it",
        path.filename().string(), format, kFormat);
  }
  if (length > std::filesystem::file_size(path)) throw damaged_checkpoint("it is cut off");
  std::string body(length, '\0');
  if (!file.read(body.data(), std::ssize(body))) throw damaged_checkpoint("it is cut off");
  boost::crc_32_type crc;
  crc.process_bytes(body.data(), body.size());
  if (crc.checksum() != expected) throw damaged_checkpoint("its checksum is wrong");
  return body;
}

}  // namespace

Checkpoint Checkpoint::read(const std::filesystem::path& path) { return unpack(read_body(path)); }

Checkpoint Checkpoint::unpack(std::string_view body) {
  try {
    ByteReader bytes(body);
    const Json head = Json::parse(bytes.text());
    Checkpoint checkpoint{.identity = {.study = head.at("study"),
                                       .shard = Shard::parse(head.at("shard").get<std::string>()),
                                       .records = head.at("records").get<bool>(),
                                       .model_version = head.at("model_version").get<int>(),
                                       .files = read_files(bytes),
                                       .typed_units = head.value("units", Json::object())},
                          .groups = {}};
    checkpoint.groups.resize(form_groups(Study(checkpoint.identity.study).design()).size());
    while (!bytes.at_end()) {
      const std::size_t group = bytes.number();
      checkpoint.groups.at(group) = bytes.text();
    }
    return checkpoint;
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    throw damaged_checkpoint(error.what());
  }
}

CheckpointWriter::CheckpointWriter(std::filesystem::path path, const Checkpoint& checkpoint)
    : path_(std::move(path)) {
  replace(checkpoint);
}

void CheckpointWriter::replace(const Checkpoint& checkpoint) {
  length_ = outdated_ = 0;
  crc_.reset();
  sizes_.assign(checkpoint.groups.size(), 0);
  const Identity& identity = checkpoint.identity;
  ByteWriter bytes;
  bytes.text(Json{{"model_version", identity.model_version},
                  {"shard", identity.shard.text()},
                  {"records", identity.records},
                  {"units", identity.typed_units},
                  {"study", identity.study}}
                 .dump());
  write_files(bytes, identity.files);

  const auto pending = std::make_shared<PendingFile>(path_);
  PendingFile& file = *pending;
  write_head(file);
  write_counted(file, bytes.take());
  for (std::size_t group = 0; group < checkpoint.groups.size(); ++group) {
    if (!checkpoint.groups[group].empty()) write_entry(file, group, checkpoint.groups[group]);
  }
  write_head(file);
  file.publish();
  published_ = pending;
}

void CheckpointWriter::append(const std::map<std::size_t, std::string>& groups) {
  constexpr std::uint64_t kTolerated = 4 << 20;
  if (!published_->is_at(path_)) {
    throw std::runtime_error(fmt::format(
        "{} was replaced or removed while this run was using it, so this run ends; give each run a "
        "folder of its own",
        path_.string()));
  }
  if (outdated_ > length_ / 2 + kTolerated) replace(Checkpoint::read(path_));

  // The entries count only once the head says so, and they are on the disk before it does.
  CheckpointWriter next = *this;
  File file(path_, "r+b");
  file.seek(head_line(0, 0).size() + length_);
  for (const auto& [group, sums] : groups) next.write_entry(file, group, sums);
  file.sync();
  next.write_head(file);
  file.sync();
  *this = std::move(next);
}

void CheckpointWriter::compact(const Checkpoint& checkpoint) {
  if (outdated_ > length_ / 4 && published_->is_at(path_)) replace(checkpoint);
}

void CheckpointWriter::write_entry(File& file, std::size_t group, const std::string& sums) {
  ByteWriter bytes;
  bytes.number(group);
  bytes.text(sums);
  write_counted(file, bytes.take());
  outdated_ += std::exchange(sizes_.at(group), sums.size());
}

void CheckpointWriter::write_counted(File& file, const std::string& bytes) {
  file.write(bytes);
  crc_.process_bytes(bytes.data(), bytes.size());
  length_ += bytes.size();
}

void CheckpointWriter::write_head(File& file) const {
  file.seek(0);
  file.write(head_line(length_, crc_.checksum()));
}

}  // namespace sortie
