#pragma once

#include <map>
#include <memory>
#include <mutex>

namespace sortie {

/// Remembers a bounded number of results, for any thread.
template <class Key, class Value>
class Memo {
 public:
  template <class Make>
  std::shared_ptr<const Value> get(const Key& key, const Make& make) {
    std::unique_lock lock(mutex_);
    if (const auto found = values_.find(key); found != values_.end()) return found->second;
    lock.unlock();
    auto value = std::make_shared<const Value>(make());
    lock.lock();
    if (values_.size() == kCapacity) values_.clear();
    return values_.emplace(key, value).first->second;
  }

 private:
  static constexpr std::size_t kCapacity = 64;
  std::mutex mutex_;
  std::map<Key, std::shared_ptr<const Value>> values_;
};

}  // namespace sortie
