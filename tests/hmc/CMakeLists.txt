quarkline_test(hmc SOURCES dynamics_test.cpp simulation_test.cpp LIBRARIES quarkline_job)
target_compile_definitions(test_hmc PRIVATE QUARKLINE_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
quarkline_test_on_ranks(hmc.2-ranks 2 $<TARGET_FILE:test_hmc> --gtest_brief=1 --gtest_filter=*Grid*)
