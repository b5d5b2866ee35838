#include "host/cluster/post.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <stdexcept>

namespace sortie {
namespace {

/// As MPICH, Intel MPI and Slurm's PMI-2 tell it, or as Open MPI does.
long launched_ranks() {
  for (const char* name : {"PMI_SIZE", "OMPI_COMM_WORLD_SIZE"}) {
    if (const char* value = std::getenv(name)) return std::strtol(value, nullptr, 10);
  }
  return 1;
}

}  // namespace

std::unique_ptr<Post> Post::if_launched() {
  const long ranks = launched_ranks();
  if (ranks <= 1) return nullptr;
  void* module = dlopen("libsortie_mpi.so", RTLD_NOW | RTLD_GLOBAL);
  void* entry = module == nullptr ? nullptr : dlsym(module, "sortie_open_mpi");
  if (entry == nullptr) {
    throw std::runtime_error(
        fmt::format("it was started as {} MPI ranks, but this build has no MPI ({}); install MPI "
                    "and build again, or use --shard",
                    ranks, dlerror()));
  }
  std::unique_ptr<Transport> transport(reinterpret_cast<decltype(&sortie_open_mpi)>(entry)());
  if (transport->place().ranks != ranks) {
    throw std::runtime_error(
        fmt::format("it was started as {} MPI ranks, but its MPI sees {}; use the mpirun of the "
                    "MPI that it was built with",
                    ranks, transport->place().ranks));
  }
  return std::make_unique<Post>(std::move(transport));
}

Post::Post(std::unique_ptr<Transport> transport)
    : transport_(std::move(transport)),
      place_(transport_->place()),
      carrier_([this](const std::stop_token& stop) { do_rounds(stop); }) {}

void Post::send(Letter letter) {
  const std::scoped_lock lock(mutex_);
  outgoing_.push_back(std::move(letter));
  posted_.notify_one();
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
