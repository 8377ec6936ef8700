#include "quarkline/lattice/block_blas_kernels.hpp"
#include "quarkline/lattice/instantiate.hpp"

namespace quarkline {

template struct Compiled<this_target, InnerProducts>;
template struct Compiled<this_target, Combinations>;

}  // namespace quarkline
