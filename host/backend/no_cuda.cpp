#include "host/backend/gpu.hpp"

namespace sortie {

FoundGpus find_gpus() {
  return {.gpus = {},
          .why_none = "this build has no CUDA support; install the CUDA toolkit and build again"};
}

}  // namespace sortie
