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
class Communicator {
 public:
  explicit Communicator(std::unique_ptr<Transport> transport);

  [[nodiscard]] RankInfo rank_info() const { return rank_info_; }
  void send(Message message);
  /// Whether a message is there to receive, within that time.
  bool await(int rank, int slot, std::chrono::milliseconds patience);
  std::string receive(int rank, int slot);
  /// Puts a message in our own inbox, as if it had come from its rank.
  void deliver(Message message);

 private:
  struct Inbox {
    std::deque<std::string> texts;
    std::condition_variable filled;
  };

  void exchange(const std::stop_token& stop);

  std::unique_ptr<Transport> transport_;
  RankInfo rank_info_;
  std::mutex mutex_;
  std::condition_variable queued_;
  std::vector<Message> outgoing_;
  std::map<std::pair<int, int>, Inbox> inboxes_;
  std::jthread thread_;
};

}  // namespace sortie
