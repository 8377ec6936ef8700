quarkline_test(comm
  SOURCES communicator_test.cpp exchange_test.cpp failure_test.cpp message_test.cpp network_test.cpp
  LIBRARIES quarkline_comm
  RANKS 2 4)

if(QUARKLINE_MPI)
  quarkline_test(mpi SOURCES host_program_test.cpp mpi_double.cpp mpi_double_test.cpp
                 LIBRARIES quarkline_comm MPI::MPI_CXX RANKS 4)

  # How a job ends can only be seen from outside it.
  add_executable(failing_job failing_job.cpp)
  target_link_libraries(failing_job PRIVATE quarkline_comm)
  foreach(how IN ITEMS tells_waiting_peers tells_busy_peers exits is_killed)
    quarkline_test_on_ranks(comm.rank-${how} 3 $<TARGET_FILE:failing_job> ${how})
    set_tests_properties(comm.rank-${how} PROPERTIES TIMEOUT 60 WILL_FAIL ON)
  endforeach()
  set_tests_properties(comm.rank-tells_waiting_peers PROPERTIES WILL_FAIL OFF
                       PASS_REGULAR_EXPRESSION "rank 2 heard: rank 1 failed: planted error")
endif()
