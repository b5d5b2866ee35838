#include "host/campaign/cluster/launcher.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <cstdlib>
#include <optional>
#include <stdexcept>

#include "host/base/error.hpp"

namespace sortie {
namespace {

struct Variable {
  const char* name;
  long value;
};

std::optional<Variable> first_set(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (const char* value = std::getenv(name))
      return Variable{name, std::strtol(value, nullptr, 10)};
  }
  return std::nullopt;
}

}  // namespace

std::unique_ptr<Transport> join_launched_ranks() {
  // MPICH, Intel MPI and Slurm's PMI-2; Open MPI; and any srun. A launcher within a job step counts
  // first.
  const auto size = first_set({"PMI_SIZE", "OMPI_COMM_WORLD_SIZE", "SLURM_STEP_NUM_TASKS"});
  // PMIx, and MPICH over a port, give a rank but no size.
  const auto rank = first_set({"PMIX_RANK", "PMI_ID"});
  if (size ? size->value <= 1 : !rank) return nullptr;
  const long fewest = size ? size->value : rank->value + 1;
  const auto [name, value] = size ? *size : *rank;
  const std::string launch =
      fmt::format("a launcher started it as one of several tasks ({} is {})", name, value);

  void* module = dlopen("libsortie_mpi.so", RTLD_NOW | RTLD_GLOBAL);
  void* entry = module == nullptr ? nullptr : dlsym(module, "sortie_open_mpi");
  if (entry == nullptr && fewest == 1) return nullptr;
  if (entry == nullptr) {
    throw std::runtime_error(
        fmt::format("{}, but this build has no MPI ({}); install MPI and build again, or give each "
                    "task its own --shard",
                    launch, dlerror()));
  }
  std::unique_ptr<Transport> transport(reinterpret_cast<decltype(&sortie_open_mpi)>(entry)());
  if (const int ranks = transport->rank_info().ranks; ranks < fewest) {
    throw InputError(
        "{}, but its MPI sees {}; use the mpirun of the MPI that Sortie was built with, or srun "
        "with "
        "the --mpi that suits it (pmi2 for MPICH, pmix for Open MPI). For independent tasks, give "
        "each its own --shard, or --shard 0/1 and its own --out",
        launch, ranks);
  }
  return transport;
}

}  // namespace sortie
