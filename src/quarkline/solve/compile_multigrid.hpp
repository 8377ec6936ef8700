#include "quarkline/solve/multigrid/matrix_kernels.hpp"
#include "quarkline/solve/multigrid/spinor_kernels.hpp"

#ifdef __CUDACC__
#include "quarkline/solve/multigrid/tensor_product.cuh"
#else
#include "quarkline/solve/multigrid/product_kernel.hpp"
#endif

namespace quarkline {

template struct Compiled<this_target, CopyBlocks>;
template struct Compiled<this_target, MakeProbe>;
template struct Compiled<this_target, SmootherStart>;
template struct Compiled<this_target, SmootherFinish>;

template struct Compiled<this_target, OnMatrices<MatrixProduct>>;
template struct Compiled<this_target, OnMatrices<ScaledSum>>;
template struct Compiled<this_target, OnMatrices<SubtractProjections>>;
template struct Compiled<this_target, OnMatrices<BasisOverlaps>>;
template struct Compiled<this_target, OnMatrices<SetZero>>;
template struct Compiled<this_target, OnMatrices<PackHalves>>;
template struct Compiled<this_target, OnMatrices<MatrixAdjoint>>;
template struct Compiled<this_target, OnMatrices<MatrixInverse>>;
template struct Compiled<this_target, OnMatrices<CholeskyFactor>>;

}  // namespace quarkline
