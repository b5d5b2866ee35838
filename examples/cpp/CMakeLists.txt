cmake_minimum_required(VERSION 4.4)
project(example LANGUAGES CXX)

find_package(sortie 0.1 REQUIRED)
add_executable(example main.cpp)
target_link_libraries(example PRIVATE sortie::sortie)
