quarkline_test(solve SOURCES solve_test.cpp LIBRARIES quarkline_measure RANKS 2 4)
