quarkline_test(algebra SOURCES codec_test.cpp polar_test.cpp random_test.cpp LIBRARIES quarkline_lattice)
