quarkline_test(job SOURCES mistakes_test.cpp restart_test.cpp results_test.cpp
               LIBRARIES quarkline_job RANKS 2)
target_compile_definitions(test_job PRIVATE QUARKLINE_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
quarkline_test_on_ranks(job.4-ranks 4 $<TARGET_FILE:test_job> --gtest_filter=*TwoPoint*:*Corrupt*)
