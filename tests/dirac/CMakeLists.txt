quarkline_test(dirac SOURCES halo_test.cpp operator_test.cpp LIBRARIES quarkline_dirac RANKS 2 4)
