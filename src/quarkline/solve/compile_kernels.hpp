#include "quarkline/lattice/instantiate.hpp"
#include "quarkline/solve/eigen/chebyshev_kernel.hpp"
#include "quarkline/solve/gcr_kernels.hpp"
#include "quarkline/solve/krylov_kernels.hpp"
#include "quarkline/solve/shift_kernels.hpp"
#include "quarkline/solve/update_kernels.hpp"

namespace quarkline {

template struct Compiled<this_target, TrueResidual>;
template struct Compiled<this_target, HandOver>;
template struct Compiled<this_target, CompareResiduals>;
template struct Compiled<this_target, ReplaceResidual>;
template struct Compiled<this_target, CgResidual>;
template struct Compiled<this_target, CgAlpha>;
template struct Compiled<this_target, CgDirection>;
template struct Compiled<this_target, BicgstabHalfStep>;
template struct Compiled<this_target, BicgstabResidual>;
template struct Compiled<this_target, BicgstabDirection>;
template struct Compiled<this_target, GcrOverlaps>;
template struct Compiled<this_target, GcrDirection>;
template struct Compiled<this_target, GcrResidual>;
template struct Compiled<this_target, AddShift>;
template struct Compiled<this_target, ShiftCoefficients>;
template struct Compiled<this_target, ShiftedDirections>;
template struct Compiled<this_target, ChebyshevStep>;

}  // namespace quarkline
