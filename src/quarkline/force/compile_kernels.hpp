#include "quarkline/force/hisq_kernels.hpp"
#include "quarkline/force/motion_kernels.hpp"
#include "quarkline/lattice/instantiate.hpp"

namespace quarkline {

template struct Compiled<this_target, ProjectToAlgebra>;
template struct Compiled<this_target, RotateLinks>;
template struct Compiled<this_target, ApplyFermionPhases>;
template struct Compiled<this_target, AddOuterProducts>;
template struct Compiled<this_target, NaikDerivative>;
template struct Compiled<this_target, AddLinkDerivative>;
template struct Compiled<this_target, AddSideDerivative>;
template struct Compiled<this_target, UndoProjection>;

}  // namespace quarkline
