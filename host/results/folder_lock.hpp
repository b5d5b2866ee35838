#pragma once

#include <filesystem>

namespace sortie {

/// Keeps other runs out of a folder, for as long as this object or its process lives.
///
/// It locks a regular file that is open for writing, since that is the only lock which NFS and
/// Lustre pass between machines.
class FolderLock {
 public:
  /// Creates the folder if need be. Throws InputError if it cannot be written, or is in use.
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  std::filesystem::path path_;
  int descriptor_ = -1;
};

}  // namespace sortie
