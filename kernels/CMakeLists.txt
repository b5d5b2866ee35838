# Each file in launch/ is compiled once for each instruction set, and once for CUDA.
file(GLOB launchers CONFIGURE_DEPENDS launch/*.cpp)
# Missions share code that is slow to optimise, so they are compiled as one, except in a Debug build.
string(COMPARE NOTEQUAL "${CMAKE_BUILD_TYPE}" Debug as_one)

add_library(sortie_kernels STATIC)
target_link_libraries(sortie_kernels PUBLIC sortie_options)

# They take minutes to instrument, and neither start threads nor read input.
if(SORTIE_SANITIZE MATCHES "thread|fuzzer")
  set_source_files_properties(${launchers} PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
endif()

function(sortie_add_instruction_set isa)
  add_library(sortie_${isa} OBJECT ${launchers})
  target_link_libraries(sortie_${isa} PRIVATE sortie_options)
  target_include_directories(sortie_${isa} SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR})
  # Where there are no vectors, Highway's emulation of them would take five times as long to compile.
  target_compile_definitions(sortie_${isa} PRIVATE SORTIE_ISA=${isa} HWY_DISABLE_PCLMUL_AES HWY_BROKEN_EMU128=1)
  target_compile_options(sortie_${isa} PRIVATE ${ARGN})
  set_target_properties(sortie_${isa} PROPERTIES UNITY_BUILD ${as_one} UNITY_BUILD_BATCH_SIZE 0)
  target_sources(sortie_kernels PRIVATE $<TARGET_OBJECTS:sortie_${isa}>)
endfunction()

if(SORTIE_AVX AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # Optimised in every build type: a standard function left uninlined would be shared between the sets.
  sortie_add_instruction_set(portable -O2)
  sortie_add_instruction_set(avx2 -O2 -march=haswell -mtune=generic)
  sortie_add_instruction_set(avx512 -O2 -march=skylake-avx512 -mtune=generic)
  target_compile_definitions(sortie_kernels PUBLIC SORTIE_WITH_AVX)
else()
  sortie_add_instruction_set(portable $<IF:$<CONFIG:Debug>,-Og,-O2>)
endif()

if(SORTIE_WITH_CUDA)
  list(TRANSFORM launchers REPLACE ".+" "#include \"\\0\"\n" OUTPUT_VARIABLE includes)
  string(JOIN "" includes ${includes})
  file(CONFIGURE OUTPUT launchers.cu CONTENT "@includes@" @ONLY)
  add_library(sortie_cuda OBJECT ${CMAKE_CURRENT_BINARY_DIR}/launchers.cu)
  target_link_libraries(sortie_cuda PRIVATE sortie_options)
  target_sources(sortie_kernels PRIVATE $<TARGET_OBJECTS:sortie_cuda>)
  target_link_libraries(sortie_kernels PUBLIC CUDA::cudart_static)
  target_compile_definitions(sortie_kernels PUBLIC SORTIE_WITH_CUDA)
endif()
