#pragma once

// Tasks and outcomes between ranks. Both ends are the same version of Sortie.

#include <string>
#include <string_view>

#include "host/campaign/executor.hpp"

namespace sortie {

std::string pack_task(const Task& task);
Task unpack_task(std::string_view bytes);

std::string pack_outcome(const Outcome& outcome);
Outcome unpack_outcome(std::string_view bytes);

}  // namespace sortie
