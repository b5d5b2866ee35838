#include "host/results/records.hpp"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <fstream>
#include <list>
#include <queue>
#include <system_error>
#include <utility>

#include "host/base/error.hpp"
#include "host/results/file.hpp"
#include "host/results/record_rows.hpp"

namespace sortie {
namespace {

std::filesystem::path spool_file(const std::filesystem::path& folder, std::size_t case_index) {
  return folder / fmt::format("{}.csv", case_index);
}

void drop_torn_row(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  auto size = static_cast<std::streamoff>(std::filesystem::file_size(path));
  while (size > 0 && file.seekg(size - 1).get() != '\n') --size;
  std::filesystem::resize_file(path, size);
}

/// Reads a file's rows, passing over its heading. The file is open only while a block of it is
/// read, since a merge has thousands of readers and a process may have few files open.
class RowReader {
 public:
  using RowKey = std::pair<std::uint64_t, std::uint64_t>;  // Case and mission.

  RowReader(std::filesystem::path path, std::size_t block_bytes)
      : path_(std::move(path)), block_bytes_(block_bytes) {}

  /// False at the end.
  bool advance() {
    while (next_line()) {
      const char* end = line_.data() + line_.size();
      const auto [comma, error] = std::from_chars(std::to_address(line_.begin()), end, key_.first);
      if (error == std::errc() && comma != end &&
          std::from_chars(comma + 1, end, key_.second).ec == std::errc())
        return true;
    }
    return false;
  }

  [[nodiscard]] RowKey key() const { return key_; }
  [[nodiscard]] std::string_view line() const { return line_; }

 private:
  /// A last line without its end was cut off, and does not count.
  bool next_line() {
    for (;;) {
      if (const std::size_t end = block_.find('\n', used_); end != std::string::npos) {
        line_ = std::string_view(block_).substr(used_, end + 1 - used_);
        used_ = end + 1;
        return true;
      }
      const std::size_t kept = block_.erase(0, std::exchange(used_, 0)).size();
      std::ifstream file(path_, std::ios::binary);
      if (!file && errno != ENOENT)
        throw std::system_error(errno, std::generic_category(), "cannot read " + path_.string());
      if (!file.seekg(read_)) return false;
      block_.resize(kept + block_bytes_);
      const std::streamsize count =
          file.read(&block_[kept], static_cast<std::streamsize>(block_bytes_)).gcount();
      block_.resize(kept + count);
      read_ += count;
      if (count == 0) return false;
    }
  }

  std::filesystem::path path_;
  std::size_t block_bytes_;
  std::streamoff read_ = 0;
  std::string block_;
  std::size_t used_ = 0;
  std::string_view line_;
  RowKey key_;
};

struct ComesLater {
  bool operator()(const RowReader* a, const RowReader* b) const { return a->key() > b->key(); }
};

/// Visits each case's rows once, in the order of their missions.
template <class Visit>
void for_each_row(const std::vector<RecordCount>& cases, const RecordSources& sources,
                  const Visit& visit) {
  constexpr std::size_t kBytesForAll = 32 << 20;
  const std::size_t block_bytes =
      std::clamp<std::size_t>(kBytesForAll / (sources.files.size() + 1), 4 << 10, 64 << 10);
  std::priority_queue<RowReader*, std::vector<RowReader*>, ComesLater> readers;
  const auto enter = [&](RowReader& reader) {
    if (reader.advance()) readers.push(&reader);
  };
  std::list<RowReader> whole_files;
  for (const auto& file : sources.files) enter(whole_files.emplace_back(file, block_bytes));

  for (std::size_t index = 0; index < cases.size(); ++index) {
    RowReader spooled(spool_file(sources.spool, index), block_bytes);
    if (!sources.spool.empty()) enter(spooled);
    std::uint64_t rows = 0;
    for (std::uint64_t next = 0; !readers.empty() && readers.top()->key().first <= index;) {
      RowReader& reader = *readers.top();
      readers.pop();
      if (const auto [of_case, mission] = reader.key();
          of_case == index && mission >= next && mission < cases[index].end) {
        visit(reader.line());
        next = mission + 1;
        ++rows;
      }
      enter(reader);
    }
    if (rows != cases[index].rows || (spooled.key().first > index)) {
      throw InputError(
          "it is missing or incomplete: the records of case {} have {} of their {} rows. Put it "
          "back as it "
          "was written, uncompressed, or fly that folder again with --overwrite",
          index, rows, cases[index].rows);
    }
  }
}

}  // namespace

RecordSpool::RecordSpool(std::filesystem::path folder) : folder_(std::move(folder)) {
  std::filesystem::create_directories(folder_);
  for (const auto& entry : std::filesystem::directory_iterator(folder_))
    drop_torn_row(entry.path());
}

void RecordSpool::append(std::size_t case_index, const std::string& rows) {
  File file(spool_file(folder_, case_index), "ab");
  file.write(rows);
  file.flush();
  const std::scoped_lock lock(mutex_);
  unsynced_.insert(case_index);
}

void RecordSpool::sync() {
  std::unique_lock lock(mutex_);
  const std::set<std::size_t> cases = std::exchange(unsynced_, {});
  lock.unlock();
  for (const std::size_t case_index : cases) File(spool_file(folder_, case_index), "ab").sync();
}

void check_records(const std::vector<RecordCount>& cases, const RecordSources& sources) {
  for_each_row(cases, sources, [](std::string_view /*row*/) {});
}

void gather_records(const MissionKind& kind, const std::vector<RecordCount>& cases,
                    const RecordSources& sources, File& out) {
  out.write(record_heading(kind));
  for_each_row(cases, sources, [&](std::string_view row) { out.write(row); });
}

}  // namespace sortie
