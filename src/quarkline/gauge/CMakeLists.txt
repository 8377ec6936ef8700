quarkline_layer(gauge
  SOURCES fat_links.cpp gauge_field.cpp heatbath.cpp observables.cpp transport.cpp unitarity.cpp
  KERNELS compile_kernels.hpp
  USES lattice)
