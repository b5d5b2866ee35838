#pragma once

#include <span>
#include <string>
#include <string_view>

#include "host/backend/worker.hpp"
#include "kernels/backend/cpu/launcher.hpp"

namespace sortie {

struct InstructionSet {
  std::string_view name;
  cpu::Isa isa;
  bool is_available;  // Both this processor and this build have it.
};

/// All of them, fastest first. The last is the portable one, which is always there.
std::span<const InstructionSet> instruction_sets();

/// The one of that name, or the fastest if the name is empty. Throws InputError if it cannot run
/// here.
const InstructionSet& instruction_set(std::string_view name);

std::string processor_name();

std::unique_ptr<Worker> cpu_worker(const InstructionSet& isa);

}  // namespace sortie
