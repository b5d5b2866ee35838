# The flags of all our code. No multiply and add may be fused unless the source says so, or results
# would differ between processors.

# scripts/check-kernels reads these too. Diagnostics 20011 and 20014 are calls from device code to host
# code, which would compile to a trap. The low register usage level spares registers.
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/nvcc.options nvcc_options)
separate_arguments(nvcc_options)

add_library(sortie_options INTERFACE)
target_include_directories(sortie_options INTERFACE ${sortie_include_folders})
target_compile_options(sortie_options INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off;-fno-math-errno;-Wall;-Wextra>"
  "$<$<COMPILE_LANGUAGE:CUDA>:${nvcc_options}>")
# A project that fetches Sortie may have no build type.
target_compile_options(sortie_options INTERFACE "$<$<CONFIG:>:-O2;-DNDEBUG>")
if(SORTIE_SANITIZE)
  target_compile_options(sortie_options INTERFACE -fsanitize=${SORTIE_SANITIZE} -fno-sanitize-recover=all)
  # A sanitizer's dlopen heeds the program's RPATH, and not its RUNPATH.
  target_link_options(sortie_options INTERFACE -fsanitize=${SORTIE_SANITIZE} LINKER:--disable-new-dtags)
  # Kernels inline thousands of small functions. These checks would keep all their arguments in memory,
  # and compiling them would take more than a quarter of an hour for each instruction set.
  set(sortie_kernel_sanitizing -O1 -fno-sanitize-address-use-after-scope
    -fno-sanitize=null,alignment,vptr,object-size,pointer-overflow)
endif()
if(SORTIE_WERROR)
  target_compile_options(sortie_options INTERFACE
    $<$<COMPILE_LANGUAGE:CXX>:-Werror> $<$<COMPILE_LANGUAGE:CUDA>:--Werror=all-warnings>)
endif()

# Few distributions have the C++ runtime of GCC 16, so what is shipped to run elsewhere holds its own.
add_library(sortie_own_runtime INTERFACE)
if(NOT SORTIE_SANITIZE)
  target_link_options(sortie_own_runtime INTERFACE -static-libstdc++ -static-libgcc)
endif()

# Most of a build's time goes on library templates, so files are compiled in a few groups. Each further
# argument is a regular expression for the folders of one group. All other files form the last.
function(sortie_compile_in_groups target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE path)
    cmake_path(RELATIVE_PATH path)
    foreach(group IN LISTS ARGN ITEMS ".+")
      if(path MATCHES "^(${group})/")
        string(MAKE_C_IDENTIFIER ${group} name)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${name})
        break()
      endif()
    endforeach()
  endforeach()
endfunction()

# Nearly every group reads these. More headers may follow the target's name.
function(sortie_precompile_headers target)
  set(headers ${PROJECT_SOURCE_DIR}/kernels/geometry/eigen.hpp <algorithm$<ANGLE-R> <chrono$<ANGLE-R> <filesystem$<ANGLE-R>
    <ranges$<ANGLE-R> <fmt/ranges.h$<ANGLE-R> <nlohmann/json.hpp$<ANGLE-R>)
  target_precompile_headers(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${headers}>" ${ARGN})
endfunction()
