#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>

namespace sortie {

/// A CPU thread's workspace. It starts on a cache line, so that no vector of a tile spans two. It
/// holds zeros, which take no memory until they are used.
class Workspace {
 public:
  Workspace() = default;
  explicit Workspace(std::size_t bytes)
      : memory_(std::calloc(bytes + kCacheLine, 1)), size_(bytes) {
    if (!memory_) throw std::bad_alloc();
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::byte* get() const {
    void* start = memory_.get();
    std::size_t room = size_ + kCacheLine;
    return static_cast<std::byte*>(std::align(kCacheLine, size_, start, room));
  }

 private:
  static constexpr std::size_t kCacheLine = 64;
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };

  std::unique_ptr<void, Free> memory_;
  std::size_t size_ = 0;
};

}  // namespace sortie
