#include "host/results/folder_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "host/base/error.hpp"
#include "host/results/file.hpp"

namespace sortie {

FolderLock::FolderLock(const std::filesystem::path& folder) : path_(folder / ".sortie.lock") {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  while (!error) {
    descriptor_ = open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (descriptor_ < 0) {
      error.assign(errno, std::generic_category());
      break;
    }
    const bool in_use = flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    // A run that ended just now has removed the file that we opened, and then we begin again.
    if (!in_use && is_open_at(descriptor_, path_)) return;
    close(descriptor_);
    if (in_use)
      throw InputError("{}: another run is writing there; wait for it, or give another --out",
                       folder.string());
  }
  throw InputError("{}: cannot use it as a folder ({}); give another --out", folder.string(),
                   error.message());
}

FolderLock::~FolderLock() {
  if (is_open_at(descriptor_, path_)) unlink(path_.c_str());
  close(descriptor_);
}

}  // namespace sortie
