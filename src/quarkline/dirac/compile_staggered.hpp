#include "quarkline/dirac/staggered_hop.hpp"
#include "quarkline/lattice/instantiate.hpp"

namespace quarkline {

template struct Compiled<this_target, Hop<StaggeredHop>>;
template struct Compiled<this_target, PackFaces<StaggeredHop>>;

}  // namespace quarkline
