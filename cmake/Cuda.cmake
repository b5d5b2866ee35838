# Turns on the CUDA language where there is a toolkit, and sets SORTIE_WITH_CUDA.

set(SORTIE_WITH_CUDA OFF)
if(SORTIE_CUDA)
  # NVIDIA's installer leaves nvcc off the PATH.
  find_program(CMAKE_CUDA_COMPILER nvcc HINTS ENV CUDA_PATH ENV CUDA_HOME PATH_SUFFIXES bin PATHS /usr/local/cuda)
endif()
if(SORTIE_CUDA AND CMAKE_CUDA_COMPILER)
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --version OUTPUT_VARIABLE nvcc_banner)
  if(nvcc_banner MATCHES "release ([0-9.]+)" AND CMAKE_MATCH_1 VERSION_GREATER_EQUAL 12.8)
    set(SORTIE_WITH_CUDA ON)
  endif()
endif()
if(NOT SORTIE_WITH_CUDA)
  message(STATUS "Sortie: building for the CPU alone (the GPU back end needs CUDA 12.8 or later)")
  return()
endif()

# CUDA 13 refuses GCC 16 for the host's part of its files.
if(NOT DEFINED ENV{CUDAHOSTCXX})
  find_program(CMAKE_CUDA_HOST_COMPILER NAMES g++-14 g++-13 g++-12 g++-15 g++ REQUIRED)
endif()

# Native code for every card or for this machine's own, and PTX that the driver compiles for any other.
if(SORTIE_ALL_GPUS)
  set(CMAKE_CUDA_ARCHITECTURES 75 80-real 86-real 89-real 90-real 100-real 120)
  string(APPEND CMAKE_CUDA_FLAGS " --threads=0")
elseif(NOT CMAKE_CUDA_ARCHITECTURES)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader OUTPUT_VARIABLE cards ERROR_QUIET)
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --list-gpu-code OUTPUT_VARIABLE known)
  string(REPLACE "." "" cards "${cards}")
  string(REGEX MATCHALL "[0-9]+" cards "${cards}")
  set(architectures 75-virtual)
  foreach(card IN LISTS cards)
    if(card GREATER_EQUAL 75 AND known MATCHES "sm_${card}\n")
      list(APPEND architectures ${card}-real)
    endif()
  endforeach()
  list(REMOVE_DUPLICATES architectures)
  set(CMAKE_CUDA_ARCHITECTURES ${architectures})
endif()

enable_language(CUDA)
list(FILTER CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES EXCLUDE REGEX /gcc/)  # Its older C++ runtime must not be linked.
find_package(CUDAToolkit REQUIRED)
set(CMAKE_CUDA_STANDARD 20)  # The latest that nvcc has, so all that it reads keeps to that.
set(CMAKE_CUDA_STANDARD_REQUIRED ON)
message(STATUS "Sortie: building the CUDA back end for ${CMAKE_CUDA_ARCHITECTURES}")
