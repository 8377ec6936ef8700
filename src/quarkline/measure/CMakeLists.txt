quarkline_layer(measure SOURCES correlators.cpp sources.cpp KERNELS compile_kernels.hpp USES solve)
