#pragma once

#include "quarkline/dirac/dirac.hpp"

// Between ordinary quark fields and those of operators with several layers. solve() takes these
// steps by itself when it is given an ordinary source.

namespace quarkline {

/// The source for domain walls or a doublet, from n spinor columns on all sites. For domain walls
/// it has n columns; for a doublet, column f n + c has column c in flavour f.
Field layered_source(const Dirac& dirac, const Field& source, Caller caller = Caller::current());

/// P- psi_0 + P+ psi_{Ls-1}, of a solution with a fifth dimension.
Field physical_quark(const Field& solution, Caller caller = Caller::current());
/// P+ psi_{Ls/2-1} + P- psi_{Ls/2}
Field midpoint_quark(const Field& solution, Caller caller = Caller::current());

}  // namespace quarkline
