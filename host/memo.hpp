#pragma once

#include <map>
#include <memory>
#include <mutex>

namespace sortie {

/// Remembers a bounded number of results, for any thread.
template <class Key, class Value>
class Memo {
 public:
  explicit Memo(std::size_t capacity = 64) : capacity_(capacity) {}

  template <class Make>
  std::shared_ptr<const Value> get(const Key& key, const Make& make) {
    std::unique_lock lock(mutex_);
    if (const auto found = values_.find(key); found != values_.end()) return found->second;
    lock.unlock();
    auto value = std::make_shared<const Value>(make());
    lock.lock();
    if (values_.size() == capacity_) values_.clear();
    return values_.emplace(key, value).first->second;
  }

 private:
  std::size_t capacity_;
  std::mutex mutex_;
  std::map<Key, std::shared_ptr<const Value>> values_;
};

}  // namespace sortie
