#include "quarkline/dirac/clover_kernels.hpp"
#include "quarkline/dirac/layer_kernel.hpp"
#include "quarkline/dirac/pack_links_kernel.hpp"
#include "quarkline/lattice/instantiate.hpp"

namespace quarkline {

template struct Compiled<this_target, PackLinks>;
template struct Compiled<this_target, BuildClover>;
template struct Compiled<this_target, MultiplyAtSites>;
template struct Compiled<this_target, MixLayers>;

}  // namespace quarkline
