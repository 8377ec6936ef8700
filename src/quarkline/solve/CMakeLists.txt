find_package(Eigen3 REQUIRED NO_MODULE)

quarkline_layer(solve
  SOURCES batches.cpp bicgstab.cpp bicgstab_l.cpp cg.cpp checks.cpp deflation.cpp dense.cpp
          far_slices.cpp gcr.cpp history.cpp inverse.cpp iterated_form.cpp krylov.cpp monitor.cpp
          multi_mass.cpp multi_shift.cpp multi_shift_cg.cpp open_columns.cpp orthonormalise.cpp
          reliable.cpp report.cpp residual.cpp shifted.cpp solve.cpp system.cpp
          eigen/chebyshev.cpp eigen/eigen.cpp eigen/krylov_schur.cpp eigen/search.cpp
          eigen/window.cpp domain_walls.cpp
          multigrid/blocking.cpp multigrid/coarse_gcr.cpp multigrid/coarse_grid.cpp
          multigrid/coarse_operator.cpp multigrid/cycle.cpp multigrid/galerkin.cpp
          multigrid/multigrid.cpp multigrid/on_demand.cpp multigrid/plan.cpp multigrid/smoother.cpp
          multigrid/coarse_level.cpp multigrid/polynomial.cpp multigrid/transfer.cpp
  KERNELS compile_bicgstab_l.hpp compile_kernels.hpp compile_multigrid.hpp
  USES dirac
  LIBRARIES Eigen3::Eigen)
# Eigen is slow to compile, and so is kept from the rest.
set_source_files_properties(dense.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
