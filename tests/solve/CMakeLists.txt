quarkline_test(solve SOURCES solve_test.cpp LIBRARIES quarkline_measure RANKS 2 4)

quarkline_test(methods
  SOURCES endurance_test.cpp guess_test.cpp heavy_quark_test.cpp methods_test.cpp multi_shift_test.cpp
  LIBRARIES quarkline_measure OpenMP::OpenMP_CXX)
quarkline_test_on_ranks(methods.2-ranks 2 $<TARGET_FILE:test_methods> --gtest_brief=1
                        --gtest_filter=*EveryTimeSlice:*Masses*:*Remembered*:*Nest*)
quarkline_test_on_ranks(methods.4-ranks 4 $<TARGET_FILE:test_methods> --gtest_brief=1
                        --gtest_filter=*EveryTimeSlice:*ZeroAndNan*:*OddColumns*)
