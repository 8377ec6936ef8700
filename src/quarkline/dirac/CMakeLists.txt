quarkline_layer(dirac
  SOURCES action_choice.cpp actions.cpp clover_term.cpp dirac.cpp linear_operator.cpp
          packed_links.cpp stencil.cpp
  KERNELS compile_wilson.hpp compile_staggered.hpp compile_setup.hpp
  USES gauge)
