# Gives the tests MPI's launcher, if it can start a job of several ranks. That of Ubuntu 24.04's MPICH
# cannot: each rank finds itself alone.

if(NOT TARGET sortie_mpi)
  return()
endif()

# Open MPI must be told to run as root, and with more ranks than cores.
set(launcher env OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
  PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe ${MPIEXEC_EXECUTABLE})
set(probe ${CMAKE_CURRENT_BINARY_DIR}/mpi_probe)
try_compile(mpi_probe_is_built SOURCE_FROM_CONTENT probe.cpp [[
  #include <mpi.h>
  int main() {
    int ranks = 0;
    MPI_Init(nullptr, nullptr);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    MPI_Finalize();
    return ranks != 2;
  }]] LINK_LIBRARIES MPI::MPI_CXX COPY_FILE ${probe})
execute_process(COMMAND ${launcher} -n 2 ${probe} RESULT_VARIABLE failed TIMEOUT 60 OUTPUT_QUIET ERROR_QUIET)

if(failed)
  message(WARNING "${MPIEXEC_EXECUTABLE} cannot start a job of two ranks, so MPI is not tested.")
else()
  list(JOIN launcher " " command)
  target_compile_definitions(sortie_tests PRIVATE SORTIE_MPIRUN="${command}")
endif()
