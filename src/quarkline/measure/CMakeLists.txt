quarkline_layer(measure
  SOURCES arguments.cpp baryons.cpp bilinears.cpp correlators.cpp mesons.cpp momenta.cpp
          noise_source.cpp pair_contraction.cpp profile.cpp quark_smearing.cpp site_values.cpp
          sources.cpp spin_matrix.cpp three_point.cpp
  KERNELS compile_kernels.hpp
  USES solve)
if(QUARKLINE_CUDA)
  target_sources(quarkline_measure PRIVATE fourier_step.cu)
endif()
