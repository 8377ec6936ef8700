#include "quarkline/check/ceiling_kernels.hpp"
#include "quarkline/lattice/instantiate.hpp"

namespace quarkline {

template struct Compiled<this_target, Triad>;
template struct Compiled<this_target, MultiplyAdds>;

}  // namespace quarkline
