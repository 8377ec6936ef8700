if(NOT QUARKLINE_MILC)
  return()
endif()

# In C99, since MILC reads the headers as that.
enable_language(C)
add_executable(test_milc host.c milc_test.c)
set_target_properties(test_milc PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
target_compile_options(test_milc PRIVATE -O1 -Wall -Wextra -Wpedantic)
target_link_libraries(test_milc PRIVATE quarkline_milc m)
if(QUARKLINE_MPI)
  target_link_libraries(test_milc PRIVATE MPI::MPI_CXX)
  target_include_directories(test_milc SYSTEM PRIVATE ${MPI_CXX_INCLUDE_DIRS})
endif()

add_test(NAME milc COMMAND test_milc)
add_test(NAME milc.error COMMAND test_milc broken)
set_tests_properties(milc milc.error PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)
set_tests_properties(milc.error PROPERTIES
  PASS_REGULAR_EXPRESSION "error in .*qudaUnitarizeSU3Phased.*from SU\\(3\\)")
quarkline_test_on_ranks(milc.2-ranks 2 $<TARGET_FILE:test_milc> mpi)
