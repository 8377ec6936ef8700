quarkline_layer(core SOURCES error.cpp)
