#include "quarkline/lattice/blas_kernels.hpp"
#include "quarkline/lattice/field_kernels.hpp"
#include "quarkline/lattice/instantiate.hpp"
#include "quarkline/lattice/time_slice_kernels.hpp"

namespace quarkline {

template struct Compiled<this_target, Axpby>;
template struct Compiled<this_target, Dot>;
template struct Compiled<this_target, LargestEntry>;
template struct Compiled<this_target, CopyBox>;
template struct Compiled<this_target, FillGaussian>;
template struct Compiled<this_target, SiteNorms>;
template struct Compiled<this_target, ScaleTimeSlices>;

}  // namespace quarkline
