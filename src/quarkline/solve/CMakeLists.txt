quarkline_layer(solve
  SOURCES bicgstab.cpp cg.cpp far_slices.cpp krylov.cpp reliable.cpp report.cpp solve.cpp system.cpp
  KERNELS compile_kernels.hpp
  USES dirac)
