#include "host/campaign/cluster/communicator.hpp"

#include <algorithm>
#include <chrono>

namespace sortie {

Communicator::Communicator(std::unique_ptr<Transport> transport)
    : transport_(std::move(transport)),
      rank_info_(transport_->rank_info()),
      thread_([this](const std::stop_token& stop) { exchange(stop); }) {}

void Communicator::send(Message message) {
  const std::scoped_lock lock(mutex_);
  outgoing_.push_back(std::move(message));
  queued_.notify_one();
}

bool Communicator::await(int rank, int slot, std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  Inbox& inbox = inboxes_[{rank, slot}];
  return inbox.filled.wait_for(lock, patience, [&] { return !inbox.texts.empty(); });
}

std::string Communicator::receive(int rank, int slot) {
  std::unique_lock lock(mutex_);
  Inbox& inbox = inboxes_[{rank, slot}];
  inbox.filled.wait(lock, [&] { return !inbox.texts.empty(); });
  std::string text = std::move(inbox.texts.front());
  inbox.texts.pop_front();
  return text;
}

void Communicator::deliver(Message message) {
  const std::scoped_lock lock(mutex_);
  Inbox& inbox = inboxes_[{message.rank, message.slot}];
  inbox.texts.push_back(std::move(message.text));
  inbox.filled.notify_one();
}

void Communicator::exchange(const std::stop_token& stop) {
  // An answer follows a message closely, so rounds are frequent after any and then slow down.
  constexpr std::chrono::microseconds kShortestRest(50);
  constexpr std::chrono::microseconds kLongestRest(2000);
  for (auto rest = kShortestRest;;) {
    std::unique_lock lock(mutex_);
    queued_.wait_for(lock, rest, [&] { return !outgoing_.empty(); });
    if (outgoing_.empty() && stop.stop_requested()) return;
    std::vector<Message> outgoing = std::exchange(outgoing_, {});
    lock.unlock();

    rest = outgoing.empty() ? std::min(2 * rest, kLongestRest) : kShortestRest;
    for (Message& message : outgoing) transport_->send(std::move(message));
    while (std::optional<Message> message = transport_->poll()) {
      deliver(std::move(*message));
      rest = kShortestRest;
    }
  }
}

}  // namespace sortie
