#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "host/campaign/cluster/transport.hpp"

namespace sortie {

/// Lets any thread write to, and wait for, a slot of another rank. It sleeps while it waits, where
/// MPI would spin on a core that could be flying.
class Post {
 public:
  explicit Post(std::unique_ptr<Transport> transport);

  [[nodiscard]] Place place() const { return place_; }
  void send(Letter letter);
  /// Whether a letter is there to receive, within that time.
  bool await(int rank, int slot, std::chrono::milliseconds patience);
  std::string receive(int rank, int slot);
  /// Puts a letter in our own box, as if it had come from its rank.
  void deliver(Letter letter);

 private:
  struct Box {
    std::deque<std::string> texts;
    std::condition_variable filled;
  };

  void do_rounds(const std::stop_token& stop);

  std::unique_ptr<Transport> transport_;
  Place place_;
  std::mutex mutex_;
  std::condition_variable posted_;
  std::vector<Letter> outgoing_;
  std::map<std::pair<int, int>, Box> boxes_;
  std::jthread carrier_;
};

}  // namespace sortie
