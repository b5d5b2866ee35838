find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS Development.SABIModule)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

# From Python 3.12 on, one module serves all later versions.
nanobind_add_module(_core STABLE_ABI NB_SUPPRESS_WARNINGS core.cpp environment.cpp planners.cpp)
set_target_properties(_core PROPERTIES UNITY_BUILD ON)
target_link_libraries(_core PRIVATE sortie_api sortie_own_runtime)

if(SKBUILD)
  include(${PROJECT_SOURCE_DIR}/cmake/Notices.cmake)
  install(TARGETS _core DESTINATION sortie)
  install(TARGETS sortie DESTINATION ${SKBUILD_SCRIPTS_DIR})
  sortie_install_notices(${SKBUILD_METADATA_DIR}/licenses)
  file(GLOB licence ${nanobind_ROOT}/../../nanobind-*.dist-info/licenses/LICENSE)
  install(FILES ${licence} DESTINATION ${SKBUILD_METADATA_DIR}/licenses/licences RENAME nanobind.txt)
else()
  # The build folder's python/ then holds the whole package, for the tests.
  set(package ${CMAKE_CURRENT_BINARY_DIR}/sortie)
  set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
  file(MAKE_DIRECTORY ${package})
  file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/sortie sortie/*.py)
  foreach(module IN LISTS modules)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/sortie/${module} ${package}/${module} SYMBOLIC)
  endforeach()
endif()
