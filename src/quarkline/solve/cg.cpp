#include "quarkline/solve/cg.hpp"

#include "quarkline/lattice/launch.hpp"
#include "quarkline/solve/krylov_kernels.hpp"

namespace quarkline {

void Cg::iterate() {
  using enum CgDirection::Term;
  const bool is_second = step_ == 1;
  const Field p = active(is_second ? second_p_ : p_);
  Field ap = active(ap_);
  KrylovState all = state();
  all.p = p.view();

  op_.apply(ap, p, Dagger::no, {&p, &of_ap_});
  launch(p, CgResidual{all}, &of_r_);
  if (!is_second && !ends_run_) return launch(p, CgDirection{{all}, second_p_.view(), deferred});
  launch(p, CgDirection{{all}, p_.view(), is_second ? both : own});
  step_ = 1;  // A lone step ends its cycle too.
}

std::unique_ptr<Krylov> make_cg(const LinearOperator& op, Precision precision, int columns) {
  return std::make_unique<Cg>(op, precision, columns);
}

}  // namespace quarkline
