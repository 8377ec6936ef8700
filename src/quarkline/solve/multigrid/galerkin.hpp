#pragma once

#include "quarkline/dirac/dirac.hpp"
#include "quarkline/solve/multigrid/blocking.hpp"
#include "quarkline/solve/multigrid/coarse_operator.hpp"

namespace quarkline {

/// A level, as the next coarser one sees it.
struct Coarsening {
  CoarseOperator op;  ///< P^+ M P
  Matrices
      even_basis;    ///< P on the even sites of the finer level, which are all that a cycle needs.
  Matrices vectors;  ///< The near-null vectors on the coarser level, which P takes to the given.
};

/// The near-null vectors are on all sites. They are overwritten with the basis of P.
Coarsening coarsen(const Dirac& dirac, const Blocking& blocking, const Field& vectors);
Coarsening coarsen(const CoarseOperator& op, const Blocking& blocking, const Matrices& vectors);

}  // namespace quarkline
