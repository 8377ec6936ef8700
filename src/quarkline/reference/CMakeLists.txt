quarkline_layer(reference
  SOURCES domain_wall.cpp doublet.cpp links.cpp random.cpp smearing.cpp smoothing.cpp staggered.cpp
          torus.cpp wilson.cpp
  USES core)

# Without this, each complex product checks for infinities, which takes longer than the product.
target_compile_options(quarkline_reference PRIVATE -fcx-limited-range)
