quarkline_layer(check
  SOURCES bench.cpp bench_cases.cpp bench_contractions.cpp bench_deflation.cpp bench_files.cpp
          bench_forces.cpp timing.cpp verify.cpp verify_comparison.cpp verify_problem.cpp
          bench_multigrid.cpp bench_schur.cpp bench_trajectory.cpp verify_operators.cpp
  KERNELS compile_kernels.hpp
  USES hmc io measure reference)
