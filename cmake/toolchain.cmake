# Options, compilers and the libraries that several layers share.

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Quarkline needs GCC 16 or later, but ${CMAKE_CXX_COMPILER} is "
                      "${CMAKE_CXX_COMPILER_VERSION}. Set CXX, and use a new build folder.")
endif()
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CUDA_STANDARD 20)  # The newest that nvcc has, and so that of all headers that it reads.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Parsing headers takes most of the time of a host file, so those of a target are one unit.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)  # On a cluster, MPI lies outside the usual folders.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Not check_language(), which would take an nvcc that cannot compile for none, and say nothing.
find_program(CMAKE_CUDA_COMPILER NAMES $ENV{CUDACXX} nvcc HINTS ENV CUDA_PATH PATH_SUFFIXES bin)
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
set(cuda_found OFF)
if(CMAKE_CUDA_COMPILER)
  set(cuda_found ON)
endif()
set(instruction_sets baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND instruction_sets avx2 avx512)
endif()

option(QUARKLINE_CUDA "Build the CUDA back end" ${cuda_found})
option(QUARKLINE_MPI "Build with MPI" ${MPI_CXX_FOUND})
option(QUARKLINE_PYTHON "Build the Python package" OFF)
option(QUARKLINE_MILC "Build the adapter for MILC" ${PROJECT_IS_TOP_LEVEL})
option(QUARKLINE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(QUARKLINE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
set(QUARKLINE_INSTRUCTION_SETS "${instruction_sets}" CACHE STRING "CPU instruction sets to compile")

find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
if(QUARKLINE_MPI)
  find_package(MPI REQUIRED COMPONENTS CXX)
endif()
if(QUARKLINE_CUDA)
  set(architectures "${CMAKE_CUDA_ARCHITECTURES}")
  # nvcc refuses GCC 16. An older one compiles the host code of CUDA files, but links nothing.
  find_program(CMAKE_CUDA_HOST_COMPILER NAMES $ENV{CUDAHOSTCXX} g++-15 g++-14 g++-13 g++-12 REQUIRED)
  enable_language(CUDA)
  list(FILTER CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES EXCLUDE REGEX "/gcc/")
  if(NOT architectures)
    # This machine's GPUs, or an H100 where it has none, as on a cluster's login node.
    string(REGEX MATCHALL "[0-9]+" architectures "${CMAKE_CUDA_ARCHITECTURES_NATIVE}")
    if(NOT architectures)
      set(architectures 90)
    endif()
    set(CMAKE_CUDA_ARCHITECTURES ${architectures} CACHE STRING "GPU architectures to compile" FORCE)
  endif()
  set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
  find_package(CUDAToolkit REQUIRED)
  add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr>")
endif()

add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wno-missing-field-initializers>")
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=>")
if(QUARKLINE_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${sanitizers};-g1;-O1>")
  add_link_options(${sanitizers})
endif()

# The QUARKLINE_HAS_* macros are 0 or 1.
add_compile_definitions(
  QUARKLINE_HAS_CUDA=$<BOOL:${QUARKLINE_CUDA}>
  QUARKLINE_HAS_MPI=$<BOOL:${QUARKLINE_MPI}>
  QUARKLINE_HAS_AVX2=$<IN_LIST:avx2,$<TARGET_PROPERTY:quarkline,INSTRUCTION_SETS>>
  QUARKLINE_HAS_AVX512=$<IN_LIST:avx512,$<TARGET_PROPERTY:quarkline,INSTRUCTION_SETS>>)
