find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)

quarkline_layer(lattice
  SOURCES blas.cpp block_blas.cpp border.cpp box_copy.cpp bricks.cpp context.cpp
          device_array.cpp device_sums.cpp field.cpp geometry.cpp halo_plan.cpp lattice.cpp
          launch.cpp layout.cpp noise.cpp time_slices.cpp traversal.cpp
  KERNELS compile_block_blas.hpp compile_kernels.hpp
  USES comm)
target_include_directories(quarkline_lattice SYSTEM PUBLIC ${RANDOM123_INCLUDE_DIR})
