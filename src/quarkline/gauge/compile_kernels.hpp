#include "quarkline/gauge/descent_kernels.hpp"
#include "quarkline/gauge/gauge_fixing_kernels.hpp"
#include "quarkline/gauge/heatbath_kernel.hpp"
#include "quarkline/gauge/link_kernels.hpp"
#include "quarkline/gauge/loop_force_kernels.hpp"
#include "quarkline/gauge/loop_kernels.hpp"
#include "quarkline/gauge/staple_kernels.hpp"
#include "quarkline/lattice/instantiate.hpp"

namespace quarkline {

template struct Compiled<this_target, SetUnitLinks>;
template struct Compiled<this_target, Reunitarise>;
template struct Compiled<this_target, ProjectToU3>;
template struct Compiled<this_target, ProjectToSu3>;
template struct Compiled<this_target, DistanceFromU3>;
template struct Compiled<this_target, DistanceFromSu3>;
template struct Compiled<this_target, LinkTrace>;
template struct Compiled<this_target, PlaquetteSums<AnyLinks>>;
template struct Compiled<this_target, PlaquetteSums<Su3Links>>;
template struct Compiled<this_target, FieldStrength<AnyLinks>>;
template struct Compiled<this_target, FieldStrength<Su3Links>>;
template struct Compiled<this_target, CloverDensities>;
template struct Compiled<this_target, SiteTraces>;
template struct Compiled<this_target, PrependPath>;
template struct Compiled<this_target, LinkBehind>;
template struct Compiled<this_target, SumStaples>;
template struct Compiled<this_target, NaikLinks>;
template struct Compiled<this_target, UpdateLinks>;
template struct Compiled<this_target, MoveLinks<false>>;
template struct Compiled<this_target, MoveLinks<true>>;
template struct Compiled<this_target, DoubleLinks>;
template struct Compiled<this_target, WideStaples>;
template struct Compiled<this_target, LoopForce>;
template struct Compiled<this_target, ZeuthenForce>;
template struct Compiled<this_target, StepError>;
template struct Compiled<this_target, RelaxGauge>;
template struct Compiled<this_target, GaugeQuality>;
template struct Compiled<this_target, TransformLinks>;

}  // namespace quarkline
