#include "quarkline/solve/cg.hpp"

#include "quarkline/lattice/launch.hpp"
#include "quarkline/solve/krylov_kernels.hpp"

namespace quarkline {

void Cg::iterate() {
  const Field p = active(p_);
  Field ap = active(ap_);
  op_.apply(ap, p, Dagger::no, {&p, &of_ap_});
  launch(p, CgResidual{state()}, &of_r_);
  launch(p, CgDirection{{state()}});
}

/// The step length assumes <r, p> = |r|^2, which a new r has to restore.
void Cg::adopt_residual() {
  const Field r = active(r_);
  Field p = active(p_);
  Overlap{&p, &of_r_}.compute(r);
  const std::vector<double> sums = of_r_.read();
  std::vector<std::complex<double>> missing;
  for (int i = 0; i < columns_ * Overlap::per_column; i += Overlap::per_column) {
    missing.push_back(1.0 - std::complex(sums[i], -sums[i + 1]) / sums[i + 2]);
  }
  axpby(missing, r, std::vector<std::complex<double>>(columns_, 1), p);
}

std::unique_ptr<Krylov> make_cg(const LinearOperator& op, Precision precision, int columns) {
  return std::make_unique<Cg>(op, precision, columns);
}

}  // namespace quarkline
