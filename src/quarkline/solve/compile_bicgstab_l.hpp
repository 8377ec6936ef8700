#include "quarkline/lattice/instantiate.hpp"
#include "quarkline/solve/bicgstab_l_kernels.hpp"

namespace quarkline {

template struct Compiled<this_target, BicgstabLResiduals>;
template struct Compiled<this_target, BicgstabLDirections>;
template struct Compiled<this_target, BicgstabLGram>;
template struct Compiled<this_target, BicgstabLMinimise>;
template struct Compiled<this_target, BicgstabLPolynomial>;

}  // namespace quarkline
