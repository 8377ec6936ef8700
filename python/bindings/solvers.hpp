#pragma once

#include "bindings/define.hpp"

namespace quarkline::python {

inline auto solve_keywords() {
  using O = SolveOptions;
  return keywords<O>(member("tolerance", &O::tolerance), member("solver", &O::solver),
                     member("max_iterations", &O::max_iterations),
                     member("inner_precision", &O::inner_precision));
}

/// Issues a ConvergenceWarning, since nothing in Python makes a caller look at a report.
void warn_unless_converged(const SolveReport& report);

}  // namespace quarkline::python
