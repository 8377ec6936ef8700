#include "quarkline/lattice/instantiate.hpp"
#include "quarkline/solve/krylov_kernels.hpp"

namespace quarkline {

template struct Compiled<this_target, CgResidual>;
template struct Compiled<this_target, CgDirection>;
template struct Compiled<this_target, BicgstabHalfStep>;
template struct Compiled<this_target, BicgstabResidual>;
template struct Compiled<this_target, BicgstabDirection>;

}  // namespace quarkline
