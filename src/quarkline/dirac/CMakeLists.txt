quarkline_layer(dirac
  SOURCES action_choice.cpp actions.cpp blocks.cpp clover_term.cpp dirac.cpp forms.cpp
          layer_matrix.cpp layer_mixer.cpp layer_terms.cpp layered_fields.cpp linear_operator.cpp
          packed_links.cpp site_factor.cpp stencil.cpp
  KERNELS compile_wilson.hpp compile_staggered.hpp compile_setup.hpp
  USES gauge)
