#include <fmt/core.h>

#include <algorithm>

#include "milc/adapter.hpp"
#include "quarkline/solve/multi_shift.hpp"
#include "quarkline/solve/residual.hpp"
#include "quarkline/solve/shifted.hpp"

namespace quarkline::milc {
namespace {

const Dirac& operator_for(Adapter& adapter, int precision, const void* fat, const void* three_hops,
                          int signal, double mass) {
  return adapter.quark_links.dirac(adapter.host, {precision, fat, three_hops}, signal == -1, mass);
}

Sites parity_of(const QudaInvertArgs_t& args) {
  return args.evenodd == QUDA_EVEN_PARITY ? Sites::even : Sites::odd;
}

Field read_vectors(Adapter& adapter, int precision, Sites parity, const void* const* arrays,
                   int count) {
  Field batch = Field::uninitialised(adapter.lattice,
                                     {FieldKind::colour_vector, Precision::f64, parity, count});
  for (int c = 0; c < count; ++c) adapter.host.read_vector(batch.slice(c), {precision, arrays[c]});
  return batch;
}

/// The root mean square of |r(x)| / |x(x)| over the sites of one parity.
double fermilab_norm(const Field& residual, const Field& x) {
  const auto r = residual.download();
  const auto v = x.download();
  const auto square = [](const auto* z) {
    return std::norm(z[0]) + std::norm(z[1]) + std::norm(z[2]);
  };
  double sum = 0;
  for (std::size_t at = 0; at < r.size(); at += 3) {
    if (square(&r[at]) == 0) continue;
    sum += square(&v[at]) == 0 ? 1 : square(&r[at]) / square(&v[at]);
  }
  x.context().communicator().sum({&sum, 1});
  return std::sqrt(2 * sum / static_cast<double>(volume(x.lattice().extents())));
}

struct Residuals {
  double plain = 0;
  double fermilab = 0;
};

/// What the first solve aims for.
double tolerance_for(const Residuals& targets) {
  return std::min(targets.plain > 0 ? targets.plain : targets.fermilab, 0.5);
}

/// Refines one column until it meets a Fermilab target, and warns of any target that is missed.
Residuals conclude(const Adapter& adapter, const LinearOperator& op, const Field& source, Field x,
                   ColumnReport& report, const Residuals& targets, int max_iterations) {
  constexpr int max_refinements = 10;
  Residuals reached{report.true_residual};
  for (int n = 0; targets.fermilab > 0; ++n) {
    const auto [residual, sizes] = residual_of(op, x, source);
    reached.fermilab = fermilab_norm(residual, x);
    if (n > 0) reached.plain = sizes[0] / norms(source)[0];
    const int left = max_iterations - report.iterations;
    if (reached.fermilab <= targets.fermilab || n == max_refinements || left <= 0) break;
    const double fall = std::clamp(0.1 * targets.fermilab / reached.fermilab, 1e-10, 0.1);
    const Solution correction = solve(op, residual, {.tolerance = fall, .max_iterations = left});
    axpby(1, correction.field, 1, x);
    report.iterations += correction.report.iterations();
  }
  if (targets.plain > 0 && !(reached.plain <= targets.plain)) {
    adapter.warn(fmt::format("a solve ended at the residual {:.2e}, above its target {:.2e} ({})",
                             reached.plain, targets.plain, name(report.status)));
  }
  if (targets.fermilab > 0 && !(reached.fermilab <= targets.fermilab)) {
    adapter.warn(
        fmt::format("a solve ended at the Fermilab residual {:.2e}, above its target {:.2e}",
                    reached.fermilab, targets.fermilab));
  }
  if (report.status == Status::not_finite) throw InputError("the source is not finite");
  return reached;
}

}  // namespace
}  // namespace quarkline::milc

using namespace quarkline;
using namespace quarkline::milc;

void qudaDslash(int precision, int /*solver_precision*/, QudaInvertArgs_t args, const void* fat,
                const void* three_hops, const void* source, void* result, int* iterations) {
  serve([&](Adapter& adapter) {
    const Dirac& dirac = operator_for(adapter, precision, fat, three_hops, *iterations, 0);
    const Field in = read_vectors(adapter, precision, opposite(parity_of(args)), &source, 1);
    Field out = Field::uninitialised(in.lattice(), in.shape().with(parity_of(args)));
    dirac.hop(out, in);
    adapter.host.write_vector({precision, result}, out);
    *iterations = 0;
  });
}

void qudaInvert(int precision, int solver_precision, double mass, QudaInvertArgs_t args,
                double target, double fermilab_target, const void* fat, const void* three_hops,
                const void* source, void* x, double* residual, double* fermilab_residual,
                int* iterations) {
  const std::array sources{const_cast<void*>(source)};
  qudaInvertMsrc(precision, solver_precision, mass, args, target, fermilab_target, fat, three_hops,
                 sources.data(), &x, residual, fermilab_residual, iterations, 1);
}

void qudaInvertMsrc(int precision, int /*solver_precision*/, double mass, QudaInvertArgs_t args,
                    double target, double fermilab_target, const void* fat, const void* three_hops,
                    void* const* sources, void* const* x, double* residual,
                    double* fermilab_residual, int* iterations, int count) {
  serve([&](Adapter& adapter) {
    const Sites parity = parity_of(args);
    const auto op =
        operator_for(adapter, precision, fat, three_hops, *iterations, mass).schur(parity);
    const Field b = read_vectors(adapter, precision, parity, sources, count);
    const Residuals targets{target, fermilab_target};
    auto [solution, report] =
        solve_from(op, b, read_vectors(adapter, precision, parity, x, count),
                   {.tolerance = tolerance_for(targets), .max_iterations = args.max_iter});
    *residual = *fermilab_residual = 0;
    for (int c = 0; c < count; ++c) {
      const Residuals reached = conclude(adapter, op, b.slice(c), solution.slice(c),
                                         report.columns[c], targets, args.max_iter);
      adapter.host.write_vector({precision, x[c]}, solution.slice(c));
      *residual = std::max(*residual, reached.plain);
      *fermilab_residual = std::max(*fermilab_residual, reached.fermilab);
    }
    *iterations = report.iterations();
  });
}

void qudaMultishiftInvert(int precision, int /*solver_precision*/, int count, const double* offsets,
                          QudaInvertArgs_t args, const double* targets,
                          const double* fermilab_targets, const void* fat, const void* three_hops,
                          const void* source, void* const* x, double* residuals,
                          double* fermilab_residuals, int* iterations) {
  serve([&](Adapter& adapter) {
    const Sites parity = parity_of(args);
    const auto op = operator_for(adapter, precision, fat, three_hops, *iterations, 0).schur(parity);
    const Field b = read_vectors(adapter, precision, parity, &source, 1);
    // MILC's own solver takes all shifts at least as far as the first, whatever it asks for here.
    const auto targets_of = [&](int i) {
      return Residuals{targets[i] > 0 ? std::min(targets[i], targets[0]) : targets[0],
                       fermilab_targets[i]};
    };
    std::vector<Shift> shifts;
    shifts.reserve(count);
    for (int i = 0; i < count; ++i) shifts.emplace_back(offsets[i], tolerance_for(targets_of(i)));
    std::vector<Solution> solutions =
        solve_shifted(op, b, shifts, {.max_iterations = args.max_iter});
    *iterations = 0;
    for (int i = 0; i < count; ++i) {
      auto& [solution, report] = solutions[i];
      const Residuals reached = conclude(adapter, shifted(op, offsets[i]), b, solution.slice(0),
                                         report.columns[0], targets_of(i), args.max_iter);
      adapter.host.write_vector({precision, x[i]}, solution);
      residuals[i] = reached.plain;
      fermilab_residuals[i] = reached.fermilab;
      *iterations = std::max(*iterations, report.iterations());
    }
  });
}
