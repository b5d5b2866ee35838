#include "kernels/backend/cpu/launch.hpp"

#include <variant>

#include "kernels/backend/cpu/vector_team.hpp"

namespace sortie::cpu::SORTIE_ISA {

void launch(const AnyKernel& kernel, const Batch& batch, std::byte* workspace, Watcher* watcher) {
  const auto fly = [&]<class Kind>(const Kind& kind) {
    for (std::uint32_t index = 0; index < flights_in<Kind>(batch); ++index) {
      Flight flight = flight_of(kind, batch, index, workspace);
      flight.stepwise = watcher != nullptr && watcher->stepwise;
      typename Kind::State state{};
      for (bool ended = false; !ended;) {
        ended = kind.advance(VectorTeam(), flight, state);
        if (watcher != nullptr && !watcher->see(&state)) return;
      }
    }
  };
  std::visit(fly, kernel);
}

}  // namespace sortie::cpu::SORTIE_ISA
