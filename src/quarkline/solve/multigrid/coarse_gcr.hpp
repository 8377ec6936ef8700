#pragma once

#include <functional>

#include "quarkline/solve/multigrid/coarse_operator.hpp"

namespace quarkline {

struct CoarseGcrOptions {
  int max_iterations = 0;
  double tolerance = 0;  ///< With none, it runs all iterations and never waits for the device.
  /// Sets its first argument to an approximate solution for its second. None by default.
  std::function<void(const Matrices&, const Matrices&)> preconditioner;
};

/// Restarted, flexible GCR on the even sites of a coarse level. It adds to x, and keeps r its
/// residual. Coefficients stay on the device.
void coarse_gcr(const CoarseGrid& grid, const CoarseSchur& op, const Matrices& x, const Matrices& r,
                const CoarseGcrOptions& options);

}  // namespace quarkline
