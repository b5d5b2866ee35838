# sortie_add_kernels(library prefix files...) compiles each file once for each instruction set and once
# for CUDA, as targets that start with the prefix, and adds the objects to the library.

function(sortie_add_instruction_set isa)
  add_library(${prefix}_${isa} OBJECT ${launchers})
  target_link_libraries(${prefix}_${isa} PRIVATE sortie_options)
  target_include_directories(${prefix}_${isa} SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR})
  # Where there are no vectors, Highway's emulation of them would take five times as long to compile.
  target_compile_definitions(${prefix}_${isa} PRIVATE SORTIE_ISA=${isa} HWY_DISABLE_PCLMUL_AES HWY_BROKEN_EMU128=1)
  target_compile_options(${prefix}_${isa} PRIVATE ${ARGN})
  # Missions share code that is slow to optimise, so they are compiled as one, except in a Debug build.
  string(COMPARE NOTEQUAL "${CMAKE_BUILD_TYPE}" Debug as_one)
  set_target_properties(${prefix}_${isa} PROPERTIES UNITY_BUILD ${as_one} UNITY_BUILD_BATCH_SIZE 0)
  target_sources(${library} PRIVATE $<TARGET_OBJECTS:${prefix}_${isa}>)
endfunction()

function(sortie_add_kernels library prefix)
  set(launchers ${ARGN})
  if(SORTIE_AVX AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    # Optimised in every build type: a standard function left uninlined would be shared between the sets.
    sortie_add_instruction_set(portable -O2)
    sortie_add_instruction_set(avx2 -O2 -march=haswell -mtune=generic)
    sortie_add_instruction_set(avx512 -O2 -march=skylake-avx512 -mtune=generic)
    target_compile_definitions(${library} PUBLIC SORTIE_WITH_AVX)
  else()
    sortie_add_instruction_set(portable $<IF:$<CONFIG:Debug>,-Og,-O2>)
  endif()

  if(SORTIE_WITH_CUDA)
    list(TRANSFORM launchers REPLACE ".+" "#include \"\\0\"\n" OUTPUT_VARIABLE includes)
    string(JOIN "" includes ${includes})
    file(CONFIGURE OUTPUT ${prefix}_launchers.cu CONTENT "@includes@" @ONLY)
    add_library(${prefix}_cuda OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${prefix}_launchers.cu)
    target_link_libraries(${prefix}_cuda PRIVATE sortie_options)
    target_sources(${library} PRIVATE $<TARGET_OBJECTS:${prefix}_cuda>)
    target_link_libraries(${library} PUBLIC CUDA::cudart_static)
    target_compile_definitions(${library} PUBLIC SORTIE_WITH_CUDA)
  endif()
endfunction()
