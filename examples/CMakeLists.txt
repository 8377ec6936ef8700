# A project of its own, for an installed Quarkline:
#   cmake -S examples -B build-examples -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build-examples
cmake_minimum_required(VERSION 4.4)
project(quarkline_examples LANGUAGES CXX)

if(NOT TARGET quarkline::quarkline)
  find_package(quarkline 0.1 REQUIRED)
endif()

add_executable(pion pion.cpp)
target_link_libraries(pion PRIVATE quarkline::quarkline)
