quarkline_test(lattice SOURCES field_test.cpp geometry_test.cpp halo_test.cpp LIBRARIES quarkline_lattice RANKS 2 4)
quarkline_test(huge_field SOURCES huge_field_test.cpp LIBRARIES quarkline_lattice)
