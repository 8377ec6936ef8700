quarkline_test(gauge SOURCES gauge_test.cpp LIBRARIES quarkline_gauge RANKS 2 4)
