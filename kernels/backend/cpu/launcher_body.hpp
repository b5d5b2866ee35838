#pragma once

#include "kernels/backend/cpu/launcher.hpp"
#include "kernels/backend/cpu/vector_team.hpp"
#include "kernels/core/arena.hpp"

namespace sortie::cpu {

template <class Kernel, Isa kIsa>
void Launcher<Kernel, kIsa>::launch(const void* kernel, const Batch& batch, std::byte* workspace,
                                    Watcher* watcher) {
  using Team = SORTIE_ISA::VectorTeam;
  static_assert(RunsOn<Kernel, Team>);
  const Kernel& own = *static_cast<const Kernel*>(kernel);
  Arena::remove_guards(workspace, own.needs().workspace_bytes);  // Those of another plan.
  for (std::uint32_t index = 0; index < items_in<Kernel>(batch); ++index) {
    WorkItem item = item_of(own, batch, index, workspace);
    item.stepwise = watcher != nullptr && watcher->stepwise;
    typename Kernel::State state{};
    for (bool ended = false; !ended;) {
      ended = own.advance(Team(), item, state);
      if (watcher != nullptr && !watcher->see(&state)) return;
    }
  }
}

}  // namespace sortie::cpu
