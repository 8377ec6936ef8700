cmake_minimum_required(VERSION 4.4)
project(quarkline VERSION 0.1.0 DESCRIPTION "Lattice QCD on GPUs and CPUs" LANGUAGES CXX)

include(cmake/toolchain.cmake)
include(cmake/layers.cmake)

# A layer may include only the layers before it; tests/layers checks that.
set(QUARKLINE_LAYERS core algebra device comm lattice gauge dirac solve force hmc measure io job reference check)
foreach(layer IN LISTS QUARKLINE_LAYERS)
  add_subdirectory(src/quarkline/${layer})
endforeach()
add_subdirectory(src/cli)
include(cmake/install.cmake)

if(QUARKLINE_MILC)
  add_subdirectory(src/milc)
endif()

if(QUARKLINE_PYTHON)
  add_subdirectory(python)
endif()

if(QUARKLINE_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
