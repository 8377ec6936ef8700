#include "quarkline/solve/cg.hpp"

#include "quarkline/lattice/launch.hpp"
#include "quarkline/solve/krylov_kernels.hpp"
#include "quarkline/solve/per_column.hpp"

namespace quarkline {

Cg::Cg(const LinearOperator& op, Precision precision, int columns)
    : Krylov(op, precision, columns, 2),
      alphas_(op.lattice().context().queue(), columns * sizeof(Coefficient)) {}

void Cg::update_residual(const Field& p) {
  Field r = active(r_);
  const auto find_steps = [&] {
    auto* alphas = alphas_.data<Coefficient>();
    launch(once_per_column(r.lattice(), columns_), CgAlpha{{state()}, alphas});
    return Overlap{&r, &of_r_, alphas};
  };
  if (op_.try_update({&r, &p, &of_ap_, find_steps})) return;
  Field ap = active(ap_);
  op_.apply(ap, p, Dagger::no, {&p, &of_ap_});
  launch(p, CgResidual{{state()}}, &of_r_);
}

void Cg::iterate() {
  using enum CgDirection::Term;
  const bool is_second = step_ == 1;
  const Field p = active(is_second ? second_p_ : p_);
  KrylovState all = state();
  all.p = p.view();

  update_residual(p);
  if (!is_second && !ends_run_) return launch(p, CgDirection{{all}, second_p_.view(), deferred});
  launch(p, CgDirection{{all}, p_.view(), is_second ? both : own});
  step_ = 1;  // A lone step ends its cycle too.
}

std::unique_ptr<Krylov> make_cg(const LinearOperator& op, Precision precision, int columns) {
  return std::make_unique<Cg>(op, precision, columns);
}

}  // namespace quarkline
