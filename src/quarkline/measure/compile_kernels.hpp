#include "quarkline/lattice/instantiate.hpp"
#include "quarkline/measure/measure_kernels.hpp"

namespace quarkline {

template struct Compiled<this_target, FillPointSource>;

}  // namespace quarkline
