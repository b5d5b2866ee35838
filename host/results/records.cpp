#include "host/results/records.hpp"

#include <algorithm>
#include <charconv>
#include <fstream>
#include <list>
#include <queue>
#include <utility>

#include "host/error.hpp"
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

/// Reads a file's rows, passing over its heading.
class RowReader {
 public:
  using Place = std::pair<std::uint64_t, std::uint64_t>;  // Case and mission.

  explicit RowReader(const std::filesystem::path& path) : file_(path) {}

  /// False at the end.
  bool advance() {
    while (std::getline(file_, line_) && !file_.eof()) {
      const char* end = line_.data() + line_.size();
      const auto [comma, error] = std::from_chars(line_.data(), end, place_.first);
      if (error != std::errc() || comma == end ||
          std::from_chars(comma + 1, end, place_.second).ec != std::errc())
        continue;
      line_ += '\n';
      return true;
    }
    return false;
  }

  [[nodiscard]] Place place() const { return place_; }
  [[nodiscard]] const std::string& line() const { return line_; }

 private:
  std::ifstream file_;
  std::string line_;
  Place place_;
};

struct ComesLater {
  bool operator()(const RowReader* a, const RowReader* b) const { return a->place() > b->place(); }
};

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

void gather_records(const MissionKind& kind, const std::vector<RecordCount>& cases,
                    const std::vector<std::filesystem::path>& files,
                    const std::filesystem::path& spool, const std::filesystem::path& path) {
  std::priority_queue<RowReader*, std::vector<RowReader*>, ComesLater> readers;
  const auto enter = [&](RowReader& reader) {
    if (reader.advance()) readers.push(&reader);
  };
  std::list<RowReader> whole_files(files.begin(), files.end());
  std::ranges::for_each(whole_files, enter);

  PendingFile out(path);
  out.write(record_heading(kind));
  for (std::size_t index = 0; index < cases.size(); ++index) {
    RowReader spooled(spool_file(spool, index));
    enter(spooled);
    std::uint64_t rows = 0;
    for (std::uint64_t next = 0; !readers.empty() && readers.top()->place().first <= index;) {
      RowReader& reader = *readers.top();
      readers.pop();
      if (const auto [of_case, mission] = reader.place();
          of_case == index && mission >= next && mission < cases[index].end) {
        out.write(reader.line());
        next = mission + 1;
        ++rows;
      }
      enter(reader);
    }
    if (rows != cases[index].rows || (spooled.place().first > index)) {
      throw InputError(
          "the records of case {} have {} of their {} rows; restore missions.csv from a copy, or "
          "start again with --overwrite",
          index, rows, cases[index].rows);
    }
  }
  out.publish();
}

}  // namespace sortie
