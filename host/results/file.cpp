#include "host/results/file.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

#include "host/results/own_files.hpp"

namespace sortie {

namespace {

constexpr std::string_view kPendingExtension = ".sortie-partial";

std::filesystem::path pending_path(const std::filesystem::path& path) {
  check_replaceable(path);
  std::random_device random;
  return fmt::format("{}.{:08x}{:08x}{}", path.string(), random(), random(), kPendingExtension);
}

}  // namespace

bool is_open_at(int descriptor, const std::filesystem::path& path) {
  struct stat open{};
  struct stat named{};
  return fstat(descriptor, &open) == 0 && stat(path.c_str(), &named) == 0 &&
         open.st_dev == named.st_dev && open.st_ino == named.st_ino;
}

File::File(std::filesystem::path path, const char* mode, std::filesystem::path name)
    : path_(std::move(path)),
      name_(std::move(name)),
      file_(std::fopen(path_.c_str(), mode), std::fclose) {
  check(file_ != nullptr);
}

void File::write(std::string_view bytes) {
  check(std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size());
}

void File::seek(std::uint64_t offset) {
  check(fseeko(file_.get(), static_cast<off_t>(offset), SEEK_SET) == 0);
}

void File::flush() { check(std::fflush(file_.get()) == 0); }

void File::sync() {
  flush();
  check(fsync(fileno(file_.get())) == 0);
}

bool File::is_at(const std::filesystem::path& path) const {
  return is_open_at(fileno(file_.get()), path);
}

void File::check(bool succeeded) const {
  const int cause = errno;
  if (!succeeded)
    throw std::system_error(cause, std::generic_category(), "cannot write " + name_.string());
}

PendingFile::PendingFile(const std::filesystem::path& path)
    : File(pending_path(path), "wbx", path) {}

PendingFile::~PendingFile() {
  std::error_code ignored;
  std::filesystem::remove(path(), ignored);
}

void PendingFile::publish() {
  sync();
  std::filesystem::rename(path(), name());
}

void PendingFile::remove_stale(const std::filesystem::path& folder) {
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    // A replay may be written while a run holds the folder.
    if (entry.path().extension() == kPendingExtension &&
        !entry.path().filename().string().starts_with("replay-"))
      std::filesystem::remove(entry.path());
  }
}

}  // namespace sortie
