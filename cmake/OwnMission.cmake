# For projects that build against an installed Sortie:
#
#   sortie_add_program(target HEADER ferry.hpp MISSION Ferry)
#
# makes a `sortie` command that also flies that mission. docs/tutorials/own-mission.md has the rest.

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
foreach(part Cuda Options Dependencies Kernels)
  include(${CMAKE_CURRENT_LIST_DIR}/${part}.cmake)
endforeach()
target_compile_options(sortie_options INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-std=c++23>)
# nvcc sees a mission's whole header, and fmt 9 does not compile for it without this.
target_compile_options(sortie_options INTERFACE $<$<COMPILE_LANGUAGE:CUDA>:-DFMT_USE_CONSTEXPR=1>)
target_link_libraries(sortie_options INTERFACE Boost::headers fmt::fmt-header-only nlohmann_json::nlohmann_json)

function(sortie_add_program target)
  cmake_parse_arguments(PARSE_ARGV 1 own "" "HEADER;MISSION" "")
  cmake_path(ABSOLUTE_PATH own_HEADER)
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${target})
  file(CONFIGURE OUTPUT ${stem}_launch.cpp @ONLY CONTENT [[
#include "@own_HEADER@"
#include "kernels/backend/define_launcher.hpp"
SORTIE_DEFINE_LAUNCHER(sortie::KernelOf<@own_MISSION@>);
]])
  file(CONFIGURE OUTPUT ${stem}_main.cpp @ONLY CONTENT [[
#include "@own_HEADER@"
#include "host/apps/cli/program.hpp"
int main(int argc, char** argv) {
  sortie::add_mission_kind(sortie::kind_of<@own_MISSION@>());
  return sortie::cli::run_program(argc, argv);
}
]])

  add_executable(${target} ${stem}_main.cpp)
  target_link_libraries(${target} PUBLIC sortie_options sortie_own_runtime ${sortie_library_folder}/libsortie_cli.a
    ${sortie_library_folder}/libsortie_host.a ${sortie_library_folder}/libsortie_kernels.a
    ${GEOGRAPHICLIB_LIBRARY} Threads::Threads ${CMAKE_DL_LIBS})
  sortie_add_kernels(${target} ${target} ${stem}_launch.cpp)
  # Sortie's own missions need the CUDA runtime even where there is no toolkit.
  if(NOT SORTIE_WITH_CUDA AND EXISTS ${sortie_library_folder}/libcudart_static.a)
    target_link_libraries(${target} PUBLIC ${sortie_library_folder}/libcudart_static.a rt)
  endif()
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX
    BUILD_RPATH ${sortie_library_folder} INSTALL_RPATH ${sortie_library_folder})  # For the MPI module.
endfunction()
