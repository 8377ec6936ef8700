quarkline_layer(gauge
  SOURCES descent.cpp fat_links.cpp fattening.cpp flow.cpp flow_scales.cpp gauge_field.cpp
          gauge_fixing.cpp heatbath.cpp loop_force.cpp observables.cpp path.cpp smearing.cpp
          transport.cpp unitarity.cpp wilson_loops.cpp
  KERNELS compile_kernels.hpp
  USES lattice)
