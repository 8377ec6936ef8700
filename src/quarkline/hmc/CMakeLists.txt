find_package(Boost 1.70 CONFIG REQUIRED)

quarkline_layer(hmc
  SOURCES factors.cpp hisq_term.cpp hmc.cpp integrator.cpp interpolant.cpp phase_space.cpp
          pseudofermion.cpp rational.cpp spectral_range.cpp term.cpp wilson_derivative.cpp
          wilson_term.cpp
  KERNELS compile_kernels.hpp
  USES force solve
  LIBRARIES $<BUILD_INTERFACE:Boost::headers>)
