#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>

namespace sortie {

/// Remembers the latest few results, and any others that are still in use. A result is made once,
/// however many threads ask for it together.
template <class Key, class Value>
class Cache {
 public:
  explicit Cache(std::size_t capacity = 64) : capacity_(capacity) {}

  template <class Make>
  std::shared_ptr<const Value> get(const Key& key, const Make& make) {
    const std::shared_ptr<Entry> entry = entry_for(key);
    const std::scoped_lock making(entry->mutex);
    if (!entry->value) entry->value = std::make_unique<const Value>(make());
    return {entry, entry->value.get()};
  }

 private:
  struct Entry {
    std::mutex mutex;
    std::unique_ptr<const Value> value;
  };

  std::shared_ptr<Entry> entry_for(const Key& key) {
    const std::scoped_lock lock(mutex_);
    std::weak_ptr<Entry>& known = entries_[key];
    if (std::shared_ptr<Entry> entry = known.lock()) return entry;
    known = latest_.emplace_back(std::make_shared<Entry>());
    if (latest_.size() > capacity_) latest_.pop_front();
    if (entries_.size() > 2 * capacity_)
      std::erase_if(entries_, [](const auto& item) { return item.second.expired(); });
    return latest_.back();
  }

  std::size_t capacity_;
  std::mutex mutex_;
  std::map<Key, std::weak_ptr<Entry>> entries_;
  std::deque<std::shared_ptr<Entry>> latest_;
};

}  // namespace sortie
