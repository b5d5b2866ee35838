# All are headers or static libraries, so the program needs none of them to run. scripts/setup installs them.

find_package(Threads REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(CLI11 2.1 CONFIG REQUIRED)
find_package(Eigen3 CONFIG REQUIRED)  # 3.4 or 5.
find_package(fmt 9 CONFIG REQUIRED)
find_package(nlohmann_json 3.11 CONFIG REQUIRED)
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)

find_path(GEOGRAPHICLIB_INCLUDE_DIR GeographicLib/LocalCartesian.hpp REQUIRED)
find_library(GEOGRAPHICLIB_LIBRARY NAMES libGeographicLib.a GeographicLib NAMES_PER_DIR REQUIRED)

# Its headers alone: the program loads the library when it first needs it.
find_path(GDAL_INCLUDE_DIR gdal_utils.h PATH_SUFFIXES gdal REQUIRED)

# An exception, which only a module links.
if(SORTIE_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI QUIET COMPONENTS CXX)
endif()

# From a system header, nvcc would not report a call that cannot run on a GPU, and would compile a trap.
get_target_property(eigen_folder Eigen3::Eigen INTERFACE_INCLUDE_DIRECTORIES)
target_compile_options(sortie_options INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:-isystem${eigen_folder}>" "$<$<COMPILE_LANGUAGE:CUDA>:-I${eigen_folder}>")
