#include "host/results/file.hpp"

#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace sortie {

File::File(std::filesystem::path path, const char* mode)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), mode), std::fclose) {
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

void File::check(bool succeeded) const {
  const int cause = errno;
  if (!succeeded)
    throw std::system_error(cause, std::generic_category(), "cannot write " + path_.string());
}

PendingFile::~PendingFile() {
  std::error_code ignored;
  std::filesystem::remove(path(), ignored);
}

void PendingFile::publish() {
  sync();
  std::filesystem::rename(path(), std::filesystem::path(path()).replace_extension());
}

}  // namespace sortie
