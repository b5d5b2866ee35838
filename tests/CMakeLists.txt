find_package(GTest 1.12 CONFIG REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS context)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)
find_path(THRUST_INCLUDE_DIR thrust/sort.h HINTS ${CUDAToolkit_INCLUDE_DIRS} PATHS /usr/local/cuda/include
  PATH_SUFFIXES cccl REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(sortie_test_support STATIC ${sources})
target_link_libraries(sortie_test_support PUBLIC sortie_host GTest::gmock GTest::gmock_main Boost::headers)
target_compile_options(sortie_test_support PUBLIC -O1)  # Tests take longer to build than to run.
target_compile_definitions(sortie_test_support PUBLIC
  SORTIE_BINARY_DIR="${PROJECT_BINARY_DIR}" SORTIE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
sortie_compile_in_groups(sortie_test_support)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/tests/(support|emulator)/[^/]*$")
add_executable(sortie_tests ${sources})
target_link_libraries(sortie_tests PRIVATE sortie_test_support sortie_api)
target_include_directories(sortie_tests SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
find_program(SORTIE_BROWSER NAMES chromium google-chrome)
if(SORTIE_BROWSER)
  target_compile_definitions(sortie_tests PRIVATE SORTIE_BROWSER="${SORTIE_BROWSER}")
endif()
include(mpi_launcher.cmake)
add_dependencies(sortie_tests sortie)
sortie_precompile_headers(sortie_tests <gmock/gmock.h>)
sortie_compile_in_groups(sortie_tests missions apps|report campaign|backend|results|study)
gtest_discover_tests(sortie_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

if(SORTIE_SANITIZE STREQUAL thread)  # It cannot be joined with the emulator's.
  return()
endif()

# The CUDA back end under the warp emulator, with the kernels' assertions on. AddressSanitizer guards
# every device allocation, and every array of an arena.
file(GLOB sources CONFIGURE_DEPENDS emulator/*.cpp)
add_executable(sortie_emulator_tests ${sources})
target_link_libraries(sortie_emulator_tests PRIVATE sortie_test_support Boost::context)
target_include_directories(sortie_emulator_tests SYSTEM PRIVATE ${THRUST_INCLUDE_DIR})
target_compile_definitions(sortie_emulator_tests PRIVATE THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP)
# Thrust picks its system through a null reference, which it never reads.
set_source_files_properties(emulator/emulated_gpu.cpp emulator/arena_test.cpp PROPERTIES
  COMPILE_OPTIONS "-fsanitize=address;-fno-sanitize=null;-UNDEBUG")
set_property(SOURCE emulator/emulated_gpu.cpp APPEND PROPERTY COMPILE_OPTIONS ${sortie_kernel_sanitizing})
target_link_options(sortie_emulator_tests PRIVATE -fsanitize=address)
gtest_discover_tests(sortie_emulator_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

# The Python package, the installed files and the manual's examples.
if(SORTIE_PYTHON)
  file(GLOB modules CONFIGURE_DEPENDS python/test_*.py)
  foreach(module IN LISTS modules)
    cmake_path(GET module STEM name)
    add_test(NAME Python.${name} COMMAND ${Python_EXECUTABLE} -m pytest --quiet -p no:cacheprovider ${module})
    set_tests_properties(Python.${name} PROPERTIES ENVIRONMENT_MODIFICATION
      "PYTHONPATH=set:${PROJECT_BINARY_DIR}/python;PATH=path_list_prepend:${PROJECT_BINARY_DIR}")
  endforeach()
endif()

foreach(isa avx2 avx512)
  if(TARGET sortie_${isa} AND NOT SORTIE_SANITIZE)
    add_test(NAME Build.SharesNoCodeFrom_${isa}
      COMMAND ${PROJECT_SOURCE_DIR}/scripts/check-isa-symbols ${isa} $<TARGET_OBJECTS:sortie_${isa}> COMMAND_EXPAND_LISTS)
  endif()
endforeach()
