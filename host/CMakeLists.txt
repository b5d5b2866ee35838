# The bundled studies become string literals.
file(GLOB studies CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/studies/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${studies})
list(TRANSFORM studies REPLACE "\\.json$" "")
list(SORT studies)
set(literals "")
foreach(study IN LISTS studies)
  cmake_path(GET study FILENAME name)
  file(READ ${study}.json text)
  string(APPEND literals "{\"${name}\", R\"json(${text})json\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/bundled_studies.inc CONTENT "@literals@" @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(apps/api|apps/cli|apps/main|cluster/mpi)/[^/]*$|/no_cuda.cpp$")
add_library(sortie_host STATIC ${sources})
if(SORTIE_WITH_CUDA)
  target_sources(sortie_host PRIVATE backend/cuda_gpu.cu)
else()
  target_sources(sortie_host PRIVATE backend/no_cuda.cpp)
endif()
target_include_directories(sortie_host SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated
  PUBLIC ${GEOGRAPHICLIB_INCLUDE_DIR} ${GDAL_INCLUDE_DIR})
set_source_files_properties(report/page.cpp PROPERTIES
  COMPILE_DEFINITIONS SORTIE_PAGE_FILE="${SORTIE_PAGE_FILE}" OBJECT_DEPENDS ${SORTIE_PAGE_FILE})
target_compile_definitions(sortie_host PUBLIC SORTIE_VERSION="${PROJECT_VERSION}")
target_link_libraries(sortie_host
  PUBLIC sortie_kernels Boost::headers fmt::fmt-header-only nlohmann_json::nlohmann_json Threads::Threads
  PRIVATE ${GEOGRAPHICLIB_LIBRARY} ${CMAKE_DL_LIBS})

# The public interface. Whatever links it keeps the static libraries' symbols to itself.
file(GLOB sources CONFIGURE_DEPENDS apps/api/*.cpp)
add_library(sortie_api OBJECT ${sources})
target_link_libraries(sortie_api PUBLIC sortie_host)
target_link_options(sortie_api INTERFACE LINKER:--exclude-libs,ALL)

add_library(sortie_library SHARED)
add_library(sortie::sortie ALIAS sortie_library)
target_link_libraries(sortie_library PRIVATE sortie_api)
target_include_directories(sortie_library INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(sortie_library INTERFACE cxx_std_20)
set_target_properties(sortie_library PROPERTIES OUTPUT_NAME sortie EXPORT_NAME sortie
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

file(GLOB sources CONFIGURE_DEPENDS apps/cli/*.cpp)
add_library(sortie_cli STATIC ${sources})
target_link_libraries(sortie_cli PUBLIC sortie_host PRIVATE CLI11::CLI11)
target_compile_options(sortie_cli PRIVATE -O1)  # It only reads arguments and prints.
add_executable(sortie apps/main/main.cpp)
target_link_libraries(sortie PRIVATE sortie_cli sortie_own_runtime)

# The program loads it only under mpirun.
if(MPI_CXX_FOUND)
  add_library(sortie_mpi MODULE campaign/cluster/mpi/module.cpp)
  target_link_libraries(sortie_mpi PRIVATE sortie_options sortie_own_runtime MPI::MPI_CXX)
  set_target_properties(sortie_mpi PROPERTIES CXX_VISIBILITY_PRESET default LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_dependencies(sortie sortie_mpi)
endif()
set_target_properties(sortie PROPERTIES BUILD_RPATH $ORIGIN)

sortie_precompile_headers(sortie_host)
sortie_compile_in_groups(sortie_host missions/area missions apps io layout report|results campaign|backend|study)
sortie_compile_in_groups(sortie_api)
sortie_compile_in_groups(sortie_cli)
