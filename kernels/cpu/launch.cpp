#include "kernels/cpu/launch.hpp"

#include <variant>

#include "kernels/cpu/vector_team.hpp"

namespace sortie::cpu::SORTIE_ISA {

void launch(const AnyKernel& kernel, const Batch& batch, std::byte* workspace) {
  const auto fly = [&]<class Kind>(const Kind& kind) {
    for (std::uint32_t index = 0; index < flights_in<Kind>(batch); ++index) {
      const Flight flight = flight_of(kind, batch, index, workspace);
      typename Kind::State state{};
      while (!kind.advance(VectorTeam(), flight, state)) {
      }
    }
  };
  std::visit(fly, kernel);
}

}  // namespace sortie::cpu::SORTIE_ISA
