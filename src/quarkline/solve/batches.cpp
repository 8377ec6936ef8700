#include "quarkline/solve/batches.hpp"

#include <algorithm>
#include <cmath>

#include "quarkline/solve/far_slices.hpp"

namespace quarkline {
namespace {

/// A batch of such a size already shares nearly all the loading of links that can be shared, and a
/// wider one would only take memory.
constexpr double ample_batch_bytes = 2e9;
constexpr double ample_columns = 4;

double column_bytes(const Lattice& lattice, const FieldShape& shape) {
  const std::int64_t sites =
      volume(lattice.geometry().local_extents()) / (shape.sites == Sites::all ? 1 : 2);
  return static_cast<double>(sites) * components(shape.kind) * shape.layers *
         sizeof(std::complex<double>);
}

/// For each column, in double precision and on a second try.
double work_fields(const FieldShape& shape, const SolveOptions& options) {
  // Operators with layers keep more fields between their passes.
  const int common = shape.layers > 1 ? 18 : 14;
  switch (chosen_solver(options)) {
    case Solver::gcr:
    case Solver::multigrid:
      return common + 2 * options.basis_size.value_or(SolveOptions::default_basis_size);
    case Solver::bicgstab_l:
      return common + 2 * options.degree.value_or(SolveOptions::default_degree);
    default:
      return common;
  }
}

}  // namespace

double fields_that_fit(const Lattice& lattice, const FieldShape& shape) {
  const Context& context = lattice.context();
  const Device& device = context.device();
  const double devices = device.backend() == Backend::cuda ? cuda_device_count() : 1;
  const double sharers = std::ceil(context.communicator().size_on_node() / devices);
  std::array negated{-static_cast<double>(device.free_bytes()) / sharers};
  context.communicator().maximum(negated);
  return -negated[0] / column_bytes(lattice, shape);
}

int equal_batch(int items, double most) {
  const double batches = std::ceil(items / std::max(std::floor(most), 1.0));
  return static_cast<int>(std::ceil(items / batches));
}

int batch_size(const Lattice& lattice, const FieldShape& shape, const SolveOptions& options) {
  if (shape.columns == 1) return 1;
  const double fit = fields_that_fit(lattice, shape) / work_fields(shape, options);
  // The coarse levels of multigrid gain from every column.
  if (chosen_solver(options) == Solver::multigrid) return equal_batch(shape.columns, fit);
  const double ample = std::max(ample_batch_bytes / column_bytes(lattice, shape), ample_columns);
  return equal_batch(shape.columns, std::min(fit, ample));
}

SolveReport in_batches(const Lattice& lattice, const FieldShape& shape, const SolveOptions& options,
                       const std::function<SolveReport(int, int)>& solve_batch) {
  SolveReport report;
  const int batch = batch_size(lattice, shape, options);
  for (int first = 0; first < shape.columns; first += batch) {
    const SolveReport part = solve_batch(first, std::min(batch, shape.columns - first));
    add_totals(report, part);
    report.seconds += part.seconds;
    report.columns.insert(report.columns.end(), part.columns.begin(), part.columns.end());
  }
  lattice.context().progress("solve", 1);
  return report;
}

SolveReport solve_in_batches(const System& system, Field& x, const Field& b,
                             std::span<const Goal> goals, const SolveOptions& options,
                             Start start) {
  return in_batches(b.lattice(), b.shape(), options, [&](int first, int count) {
    Field solution = x.slice(first, count);
    return solve_on_all_slices(system.slice(first, count), solution, b.slice(first, count),
                               goals.subspan(first, count), options, start);
  });
}

}  // namespace quarkline
