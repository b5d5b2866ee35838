#include "kernels/backend/cpu/launch.hpp"

#include <variant>

#include "kernels/backend/cpu/vector_team.hpp"

namespace sortie::cpu::SORTIE_ISA {

void launch(const AnyKernel& kernel, const Batch& batch, std::byte* workspace, Watcher* watcher) {
  const auto fly = [&]<class Kind>(const Kind& kind) {
    for (std::uint32_t index = 0; index < items_in<Kind>(batch); ++index) {
      WorkItem item = item_of(kind, batch, index, workspace);
      item.stepwise = watcher != nullptr && watcher->stepwise;
      typename Kind::State state{};
      for (bool ended = false; !ended;) {
        ended = kind.advance(VectorTeam(), item, state);
        if (watcher != nullptr && !watcher->see(&state)) return;
      }
    }
  };
  std::visit(fly, kernel);
}

}  // namespace sortie::cpu::SORTIE_ISA
