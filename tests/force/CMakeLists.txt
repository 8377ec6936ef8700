quarkline_test(force SOURCES force_test.cpp LIBRARIES quarkline_force RANKS 2 4)
