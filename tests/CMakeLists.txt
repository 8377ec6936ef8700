find_package(GTest REQUIRED)

# Optimising GoogleTest would take far longer than running the tests, and UBSan is for the library.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-O0>)
if(QUARKLINE_SANITIZE)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fno-sanitize=undefined>)
endif()

# Open MPI must be told to run as root, and with more ranks than cores. Others ignore these.
set(QUARKLINE_MPI_ENVIRONMENT
    OMP_NUM_THREADS=1 OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
    OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
    OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_mpi_yield_when_idle=1
    ASAN_OPTIONS=detect_leaks=0)  # MPI libraries leak.

# quarkline_test_on_ranks(NAME RANKS COMMAND...) registers a command to run under mpiexec.
function(quarkline_test_on_ranks name ranks)
  if(NOT QUARKLINE_MPI)
    return()
  endif()
  add_test(NAME ${name} COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks} ${ARGN})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${QUARKLINE_MPI_ENVIRONMENT}"
                       LABELS mpi TIMEOUT 600 PROCESSORS ${ranks})
endfunction()

# quarkline_test(NAME SOURCES ... LIBRARIES ... [RANKS 2 4]) builds bin/test_NAME and registers it
# with CTest: as NAME on one rank, and as NAME.2-ranks and so on under mpiexec.
function(quarkline_test name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES;RANKS")
  add_executable(test_${name} ${ARG_SOURCES})
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(test_${name} PRIVATE ${ARG_LIBRARIES} GTest::gmock GTest::gtest_main fmt::fmt)
  add_test(NAME ${name} COMMAND test_${name})
  # Suites run side by side, where threads that spin would keep each other off the cores.
  set_tests_properties(${name} PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)
  foreach(ranks IN LISTS ARG_RANKS)
    quarkline_test_on_ranks(${name}.${ranks}-ranks ${ranks} $<TARGET_FILE:test_${name}> --gtest_brief=1)
  endforeach()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
