// MPI's default handler ends the job on any error, so no call here can fail.

#include <mpi.h>

#include <list>
#include <utility>

#include "host/cluster/transport.hpp"

namespace sortie {
namespace {

class MpiTransport final : public Transport {
 public:
  MpiTransport() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &place_.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &place_.ranks);
    MPI_Comm machine{};
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &place_.on_machine);
    MPI_Comm_size(machine, &place_.ranks_on_machine);
    MPI_Comm_free(&machine);
  }
  MpiTransport(const MpiTransport&) = delete;
  MpiTransport& operator=(const MpiTransport&) = delete;

  ~MpiTransport() override {
    while (!sending_.empty()) forget_sent();
    MPI_Finalize();
  }

  [[nodiscard]] Place place() const override { return place_; }

  // NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): forget_sent completes the request.
  void send(Letter letter) override {
    Sending& sending = sending_.emplace_back(Sending{.text = std::move(letter.text)});
    MPI_Isend(sending.text.data(), static_cast<int>(sending.text.size()), MPI_BYTE, letter.rank,
              letter.slot, MPI_COMM_WORLD, &sending.request);
  }
  // NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)

  std::optional<Letter> poll() override {
    forget_sent();
    int arrived = 0;
    MPI_Status status;
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &arrived, &status);
    if (arrived == 0) return std::nullopt;
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    Letter letter{
        .rank = status.MPI_SOURCE, .slot = status.MPI_TAG, .text = std::string(size, '\0')};
    MPI_Recv(letter.text.data(), size, MPI_BYTE, letter.rank, letter.slot, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    return letter;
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

  Place place_;
  std::list<Sending> sending_;
};

}  // namespace

Transport* sortie_open_mpi() { return new MpiTransport(); }

}  // namespace sortie
