#include "quarkline/hmc/plaquette_kernels.hpp"
#include "quarkline/hmc/wilson_kernels.hpp"
#include "quarkline/lattice/instantiate.hpp"

namespace quarkline {

template struct Compiled<this_target, hmc::AddHopDerivative>;
template struct Compiled<this_target, hmc::AddCloverDerivative>;
template struct Compiled<this_target, hmc::SetChiralBasis>;
template struct Compiled<this_target, hmc::LogDeterminant>;
template struct Compiled<this_target, hmc::AddPlaquetteDerivative>;
template struct Compiled<this_target, hmc::UndoStoutRotation>;

}  // namespace quarkline
