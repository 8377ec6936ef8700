#include "quarkline/measure/pair_contraction.hpp"

#include "quarkline/lattice/launch.hpp"
#include "quarkline/measure/arguments.hpp"
#include "quarkline/measure/contraction_kernels.hpp"

namespace quarkline {

CorrelatorArray contract_pair(const Field& left, const Field& right, TermTable terms,
                              const Projection& projection) {
  const SiteValues values(left.lattice(), terms.columns() * (is_staggered(left) ? 1 : 16));
  launch({left.lattice(), Sites::all, terms.columns()},
         ContractPair{left.shape().kind, left.view(), right.view(), terms.upload(left.context()),
                      values.data(), terms.columns()});
  return values.project(projection);
}

std::vector<SpinMatrix> after_gamma5(std::vector<SpinMatrix> gammas) {
  for (SpinMatrix& gamma : gammas) gamma = gamma5 * gamma;
  return gammas;
}

}  // namespace quarkline
