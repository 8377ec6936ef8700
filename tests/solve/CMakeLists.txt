quarkline_test(solve SOURCES solve_test.cpp methods_test.cpp multi_shift_test.cpp guess_test.cpp
               LIBRARIES quarkline_measure RANKS 2 4)
