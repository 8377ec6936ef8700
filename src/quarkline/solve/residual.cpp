#include "quarkline/solve/residual.hpp"

#include "quarkline/lattice/launch.hpp"
#include "quarkline/solve/update_kernels.hpp"

namespace quarkline {

Residual residual_of(const LinearOperator& op, const Field& x, const Field& b) {
  Residual r{op(x)};
  r.norms = subtract_from(b, r.field);
  return r;
}

std::vector<double> subtract_from(const Field& b, Field& ax) {
  std::vector<double> norms = reduce(ax, TrueResidual{format_of(ax), b.view(), ax.view()});
  for (double& norm : norms) norm = std::sqrt(norm);
  return norms;
}

}  // namespace quarkline
