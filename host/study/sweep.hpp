#pragma once

#include <span>

#include "host/study/design.hpp"

namespace sortie {

/// The full factorial design: a study's `variants`, which change slowest, crossed with the keys of
/// its `sweep` in the order written. `keys` are those of the scenario. Throws InputError.
Design read_sweep(std::span<const Key> keys, const Json& variants, const Json& sweep,
                  const Json& compare);

}  // namespace sortie
