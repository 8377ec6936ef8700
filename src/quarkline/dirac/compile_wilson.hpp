#include "quarkline/dirac/wilson_hop.hpp"
#include "quarkline/lattice/instantiate.hpp"

namespace quarkline {

template struct Compiled<this_target, Hop<WilsonHop>>;
template struct Compiled<this_target, PackFaces<WilsonHop>>;

}  // namespace quarkline
