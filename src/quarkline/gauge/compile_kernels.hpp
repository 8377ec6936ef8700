#include "quarkline/gauge/fattening_kernels.hpp"
#include "quarkline/gauge/heatbath_kernel.hpp"
#include "quarkline/gauge/link_kernels.hpp"
#include "quarkline/gauge/loop_kernels.hpp"
#include "quarkline/lattice/instantiate.hpp"

namespace quarkline {

template struct Compiled<this_target, SetUnitLinks>;
template struct Compiled<this_target, Reunitarise>;
template struct Compiled<this_target, ProjectToU3>;
template struct Compiled<this_target, DistanceFromSu3>;
template struct Compiled<this_target, LinkTrace>;
template struct Compiled<this_target, PlaquetteSums>;
template struct Compiled<this_target, FieldStrength>;
template struct Compiled<this_target, LinkBehind>;
template struct Compiled<this_target, InnerStaples>;
template struct Compiled<this_target, MiddleStaples>;
template struct Compiled<this_target, OuterStaples>;
template struct Compiled<this_target, NaikLinks>;
template struct Compiled<this_target, UpdateLinks>;

}  // namespace quarkline
