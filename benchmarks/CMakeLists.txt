find_package(benchmark 1.7 CONFIG REQUIRED)
add_executable(sortie_kernel_benchmarks kernels.cpp)
target_link_libraries(sortie_kernel_benchmarks PRIVATE sortie_host benchmark::benchmark)
