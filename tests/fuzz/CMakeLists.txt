add_executable(sortie_fuzz readers.cpp)
target_link_libraries(sortie_fuzz PRIVATE sortie_host)
target_link_options(sortie_fuzz PRIVATE -fsanitize=fuzzer)
