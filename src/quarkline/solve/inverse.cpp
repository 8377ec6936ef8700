#include "quarkline/solve/inverse.hpp"

#include <fmt/core.h>

#include <ranges>

#include "quarkline/solve/batches.hpp"
#include "quarkline/solve/eigen/spectrum.hpp"
#include "quarkline/solve/multigrid/on_demand.hpp"

namespace quarkline {
namespace {

enum class Accuracy : std::uint8_t { exact, approximate };

class Inverse : public LinearOperator::Map {
 public:
  Inverse(const LinearOperator& op, System system, const SolveOptions& options, Accuracy accuracy)
      : system_(std::move(system)),
        options_(options),
        adjoint_system_(adjoint(op)),
        adjoint_options_(without_multigrid(options)),
        accuracy_(accuracy) {
    check_options(options);
    if (const Eigenpairs* modes = options.deflation) {
      modes_ = {modes->values, modes->vectors.slice(0, modes->vectors.columns()), modes->residuals};
      options_.deflation = &*modes_;
    }
    // What was made for another operator than the adjoint cannot help with it.
    adjoint_options_.deflation = op.traits().positive ? options_.deflation : nullptr;
    adjoint_options_.preconditioner.reset();
    if (asks_for_multigrid(options)) adjoint_options_.basis_size.reset();
    if (options.preconditioner && options.preconditioner->shape() == op.shape())
      adjoint_options_.preconditioner = adjoint(*options.preconditioner);
  }

  void apply(Field& out, const Field& in, Dagger dagger, Overlap overlap) override {
    const System& system = dagger == Dagger::no ? system_ : adjoint_system_;
    const SolveOptions& options = dagger == Dagger::no ? options_ : adjoint_options_;
    const Field b = in.to(Precision::f64);
    Field x(b.lattice(), b.shape());
    if (accuracy_ == Accuracy::approximate) {
      system.solve(x, b, goals_for(norms(b), options.tolerance), options);
    } else {
      require_converged(solve_in_batches(
          system, x, b, goals_for(checked_norms(b), options.tolerance), options, Start::zero));
    }
    assign(out, x);
    overlap.compute(out);
  }

 private:
  static void require_converged(const SolveReport& report) {
    for (const auto [c, column] : std::views::enumerate(report.columns)) {
      if (column.status != Status::converged) {
        throw Error(fmt::format(
            "an inverse did not converge: column {} has the status '{}' at a residual of {:.3e}", c,
            name(column.status), column.true_residual));
      }
    }
  }

  System system_;
  SolveOptions options_;
  System adjoint_system_;
  SolveOptions adjoint_options_;
  Accuracy accuracy_;
  std::optional<Eigenpairs> modes_;  // A window, which keeps the vectors alive.
};

LinearOperator make_inverse(const LinearOperator& op, System system, const SolveOptions& options,
                            Accuracy accuracy) {
  LinearOperator::Traits traits = op.traits();
  traits.positive = traits.positive && accuracy == Accuracy::exact;
  traits.replayable = false;
  return {op.lattice(), traits,
          std::make_shared<Inverse>(op, std::move(system), options, accuracy)};
}

}  // namespace

LinearOperator inverse(const LinearOperator& op, const SolveOptions& options) {
  return make_inverse(op, System(op), options, Accuracy::exact);
}

LinearOperator inverse(const Dirac& dirac, const SolveOptions& options) {
  return make_inverse(dirac, System(dirac, options), options, Accuracy::exact);
}

LinearOperator approximate_inverse(const LinearOperator& op, const SolveOptions& options) {
  return make_inverse(op, System(op), options, Accuracy::approximate);
}

LinearOperator approximate_inverse(const Dirac& dirac, const SolveOptions& options) {
  return make_inverse(dirac, System(dirac, options), options, Accuracy::approximate);
}

}  // namespace quarkline
