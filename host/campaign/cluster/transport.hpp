#pragma once

// All that Sortie needs of MPI. It lives in a module beside the program, so the program itself
// starts on machines that have no MPI.

#include <optional>
#include <string>
#include <vector>

namespace sortie {

/// `rank` is the other end. Messages in one slot keep their order.
struct Message {
  int rank = 0;
  int slot = 0;
  std::string text;
};

struct RankInfo {
  int rank = 0, ranks = 1;
  int on_machine = 0;
};

/// For one thread at a time. Neither `send` nor `poll` waits, but its end waits for what is still
/// being sent.
class Transport {
 public:
  virtual ~Transport() = default;

  [[nodiscard]] virtual RankInfo rank_info() const = 0;
  /// The text of each rank on this machine, by `on_machine`. All of them must call it.
  virtual std::vector<std::string> gather_on_machine(const std::string& text) = 0;
  virtual void send(Message message) = 0;
  virtual std::optional<Message> poll() = 0;
};

/// The module's one entry. The caller owns the result.
extern "C" Transport* sortie_open_mpi();

}  // namespace sortie
