#include "quarkline/lattice/instantiate.hpp"
#include "quarkline/measure/baryon_kernels.hpp"
#include "quarkline/measure/contraction_kernels.hpp"
#include "quarkline/measure/quark_smearing_kernels.hpp"
#include "quarkline/measure/source_kernels.hpp"

namespace quarkline {

template struct Compiled<this_target, ApplyProfile>;
template struct Compiled<this_target, FillRootsOfUnity>;
template struct Compiled<this_target, SpatialHop>;
template struct Compiled<this_target, PackSpatialFaces>;
template struct Compiled<this_target, ContractPair>;
template struct Compiled<this_target, MixSpins>;
template struct Compiled<this_target, ContractBaryon>;
template struct Compiled<this_target, OpenBaryon>;

}  // namespace quarkline
