#include "host/campaign/cluster/post.hpp"

#include <algorithm>
#include <chrono>

namespace sortie {

Post::Post(std::unique_ptr<Transport> transport)
    : transport_(std::move(transport)),
      place_(transport_->place()),
      carrier_([this](const std::stop_token& stop) { do_rounds(stop); }) {}

void Post::send(Letter letter) {
  const std::scoped_lock lock(mutex_);
  outgoing_.push_back(std::move(letter));
  posted_.notify_one();
}

bool Post::await(int rank, int slot, std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  Box& box = boxes_[{rank, slot}];
  return box.filled.wait_for(lock, patience, [&] { return !box.texts.empty(); });
}

std::string Post::receive(int rank, int slot) {
  std::unique_lock lock(mutex_);
  Box& box = boxes_[{rank, slot}];
  box.filled.wait(lock, [&] { return !box.texts.empty(); });
  std::string text = std::move(box.texts.front());
  box.texts.pop_front();
  return text;
}

void Post::deliver(Letter letter) {
  const std::scoped_lock lock(mutex_);
  Box& box = boxes_[{letter.rank, letter.slot}];
  box.texts.push_back(std::move(letter.text));
  box.filled.notify_one();
}

void Post::do_rounds(const std::stop_token& stop) {
  // An answer follows a letter closely, so rounds are frequent after any and then slow down.
  constexpr std::chrono::microseconds kShortestRest(50);
  constexpr std::chrono::microseconds kLongestRest(2000);
  for (auto rest = kShortestRest;;) {
    std::unique_lock lock(mutex_);
    posted_.wait_for(lock, rest, [&] { return !outgoing_.empty(); });
    if (outgoing_.empty() && stop.stop_requested()) return;
    std::vector<Letter> outgoing = std::exchange(outgoing_, {});
    lock.unlock();

    rest = outgoing.empty() ? std::min(2 * rest, kLongestRest) : kShortestRest;
    for (Letter& letter : outgoing) transport_->send(std::move(letter));
    while (std::optional<Letter> letter = transport_->poll()) {
      deliver(std::move(*letter));
      rest = kShortestRest;
    }
  }
}

}  // namespace sortie
