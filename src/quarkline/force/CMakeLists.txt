quarkline_layer(force
  SOURCES gauge_action.cpp hisq_derivative.cpp hisq_force.cpp hisq_links.cpp loop_list.cpp
          momenta.cpp
  KERNELS compile_kernels.hpp
  USES dirac)
