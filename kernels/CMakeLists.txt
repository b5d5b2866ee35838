file(GLOB launchers CONFIGURE_DEPENDS launch/*.cpp)
add_library(sortie_kernels STATIC)
target_link_libraries(sortie_kernels PUBLIC sortie_options)

if(SORTIE_SANITIZE MATCHES "thread|fuzzer")  # They neither start threads nor read input.
  set_source_files_properties(${launchers} PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
elseif(SORTIE_SANITIZE)
  set_source_files_properties(${launchers} PROPERTIES COMPILE_OPTIONS "${sortie_kernel_sanitizing}")
endif()
sortie_add_kernels(sortie_kernels sortie ${launchers})
