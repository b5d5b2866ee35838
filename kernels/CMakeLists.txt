add_library(sortie_kernels STATIC)
target_link_libraries(sortie_kernels PUBLIC sortie_options)

# It takes minutes to instrument, and neither starts threads nor reads input.
if(SORTIE_SANITIZE MATCHES "thread|fuzzer")
  set_source_files_properties(backend/cpu/launch.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
endif()

# The CPU launcher, once for each instruction set.
set(isa_flags_portable "")
set(isa_flags_avx2 -march=haswell -mtune=generic)
set(isa_flags_avx512 -march=skylake-avx512 -mtune=generic)
set(isas portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND isas avx2 avx512)
endif()
foreach(isa IN LISTS isas)
  add_library(sortie_${isa} OBJECT backend/cpu/launch.cpp)
  target_link_libraries(sortie_${isa} PRIVATE sortie_options)
  target_include_directories(sortie_${isa} SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR})
  target_compile_definitions(sortie_${isa} PRIVATE SORTIE_LAUNCHER SORTIE_ISA=${isa} HWY_DISABLE_PCLMUL_AES)
  # Optimised in every build type: a standard function left uninlined would be shared between the sets.
  target_compile_options(sortie_${isa} PRIVATE -O2 ${isa_flags_${isa}})
  target_sources(sortie_kernels PRIVATE $<TARGET_OBJECTS:sortie_${isa}>)
endforeach()

if(SORTIE_WITH_CUDA)
  add_library(sortie_cuda OBJECT backend/cuda/launch.cu)
  target_link_libraries(sortie_cuda PRIVATE sortie_options)
  target_compile_definitions(sortie_cuda PRIVATE SORTIE_LAUNCHER)
  target_sources(sortie_kernels PRIVATE $<TARGET_OBJECTS:sortie_cuda>)
  target_link_libraries(sortie_kernels PUBLIC CUDA::cudart_static)
endif()
