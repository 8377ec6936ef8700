#include "quarkline/solve/multigrid/smoother.hpp"

#include "quarkline/lattice/launch.hpp"
#include "quarkline/solve/multigrid/spinor_kernels.hpp"
#include "quarkline/solve/reliable.hpp"

namespace quarkline {

Smoother::Smoother(const Dirac& dirac)
    : op_(dirac.balanced_schur()), precision_(cheapest_precision(dirac.lattice().context())) {}

void Smoother::improve(Field& x, const Field& source, int steps) const { run(&x, source, steps); }

void Smoother::relax(Field& vectors, int steps) const {
  assign(vectors, run(nullptr, vectors, steps));
}

Field Smoother::run(const Field* x, const Field& source, int steps) const {
  const Lattice& lattice = source.lattice();
  Field r = Field::uninitialised(lattice, source.shape().with(precision_));
  Field ar = Field::uninitialised(lattice, r.shape());
  const DeviceSums of_source(lattice, r.columns(), Overlap::per_column);
  const DeviceSums of_ar(lattice, r.columns(), Overlap::per_column);
  const SmootherState state{precision_, r.view(),
                            reinterpret_cast<const OverlapSums*>(of_source.data())};

  Overlap{&source, &of_source}.compute(source);
  launch(r, SmootherStart{state, source.view()});
  for (int step = 1; step <= steps; ++step) {
    op_.apply(ar, r, Dagger::no, {&r, &of_ar});
    launch(r, SmootherStep{state, x != nullptr ? x->view() : FieldView{}, ar.view(),
                           reinterpret_cast<const OverlapSums*>(of_ar.data()),
                           x == nullptr || step < steps});
  }
  return r;
}

}  // namespace quarkline
