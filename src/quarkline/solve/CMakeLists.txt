quarkline_layer(solve
  SOURCES bicgstab.cpp cg.cpp krylov.cpp reliable.cpp report.cpp solve.cpp
  KERNELS compile_kernels.hpp
  USES dirac)
