quarkline_test(check SOURCES comparison_test.cpp halo_test.cpp verify_test.cpp
               LIBRARIES quarkline_check)

if(QUARKLINE_MPI)
  foreach(ranks 2 4)
    quarkline_test_on_ranks(check.${ranks}-ranks ${ranks} $<TARGET_FILE:test_check>
                            --gtest_brief=1 --gtest_filter=Comparison.*:*RealRanks.*)
  endforeach()
endif()
