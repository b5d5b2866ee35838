cmake_minimum_required(VERSION 4.4)
project(dock LANGUAGES CXX)

find_package(sortie 0.1 REQUIRED COMPONENTS missions)
sortie_add_program(sortie HEADER dock.hpp MISSION Dock)
