// MPI's default handler ends the job on any error, so no call here can fail.

#include <mpi.h>

#include <list>
#include <utility>

#include "host/campaign/cluster/transport.hpp"

namespace sortie {
namespace {

class MpiTransport final : public Transport {
 public:
  MpiTransport() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_info_.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &rank_info_.ranks);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine_);
    MPI_Comm_rank(machine_, &rank_info_.on_machine);
  }
  MpiTransport(const MpiTransport&) = delete;
  MpiTransport& operator=(const MpiTransport&) = delete;

  ~MpiTransport() override {
    while (!sending_.empty()) forget_sent();
    MPI_Comm_free(&machine_);
    MPI_Finalize();
  }

  [[nodiscard]] RankInfo rank_info() const override { return rank_info_; }

  std::vector<std::string> gather_on_machine(const std::string& text) override {
    int ranks = 0;
    MPI_Comm_size(machine_, &ranks);
    int longest = static_cast<int>(text.size()) + 1;  // With a terminator.
    MPI_Allreduce(MPI_IN_PLACE, &longest, 1, MPI_INT, MPI_MAX, machine_);
    std::string own = text;
    own.resize(longest);
    std::string all(own.size() * ranks, '\0');
    MPI_Allgather(own.data(), longest, MPI_BYTE, all.data(), longest, MPI_BYTE, machine_);
    std::vector<std::string> texts(ranks);
    for (int rank = 0; rank < ranks; ++rank) texts[rank] = &all[own.size() * rank];
    return texts;
  }

  // NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): forget_sent completes the request.
  void send(Message message) override {
    Sending& sending = sending_.emplace_back(Sending{.text = std::move(message.text)});
    MPI_Isend(sending.text.data(), static_cast<int>(sending.text.size()), MPI_BYTE, message.rank,
              message.slot, MPI_COMM_WORLD, &sending.request);
  }
  // NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)

  std::optional<Message> poll() override {
    forget_sent();
    int arrived = 0;
    MPI_Status status;
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &arrived, &status);
    if (arrived == 0) return std::nullopt;
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    Message message{
        .rank = status.MPI_SOURCE, .slot = status.MPI_TAG, .text = std::string(size, '\0')};
    MPI_Recv(message.text.data(), size, MPI_BYTE, message.rank, message.slot, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    return message;
  }

 private:
  struct Sending {
    std::string text;
    MPI_Request request{};
  };

  void forget_sent() {
    sending_.remove_if([](Sending& sending) {
      int done = 0;
      MPI_Test(&sending.request, &done, MPI_STATUS_IGNORE);
      return done != 0;
    });
  }

  RankInfo rank_info_;
  MPI_Comm machine_{};
  std::list<Sending> sending_;
};

}  // namespace

Transport* sortie_open_mpi() { return new MpiTransport(); }

}  // namespace sortie
