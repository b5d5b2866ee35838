#pragma once

#include "host/backend/backend.hpp"
#include "sortie/sortie.hpp"

namespace sortie {

inline BackendOptions options_for(const Processors& processors) {
  return {.backend = processors.backend,
          .isa = processors.isa,
          .threads = processors.threads,
          .devices = processors.devices};
}

}  // namespace sortie
