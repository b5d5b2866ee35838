file(GLOB launchers CONFIGURE_DEPENDS launch/*.cpp)
add_library(sortie_kernels STATIC)
target_link_libraries(sortie_kernels PUBLIC sortie_options)

# They take minutes to instrument, and neither start threads nor read input.
if(SORTIE_SANITIZE MATCHES "thread|fuzzer")
  set_source_files_properties(${launchers} PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
endif()
sortie_add_kernels(sortie_kernels sortie ${launchers})
