#include "quarkline/solve/batches.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "quarkline/solve/far_slices.hpp"
#include "quarkline/solve/multigrid/on_demand.hpp"

namespace quarkline {
namespace {

/// Squares of numbers outside this range leave no room in a double.
constexpr double largest_source = 1e100;

void require_solver(const SolveOptions& options, Solver solver, std::string_view what) {
  if (options.solver == Solver::automatic || options.solver == solver) return;
  throw InputError(
      fmt::format("{} needs the {} solver, not {}", what, name(solver), name(options.solver)));
}

/// For each column, in double precision and on a second try.
double work_fields(const SolveOptions& options) {
  constexpr int common = 13;
  if (options.solver == Solver::gcr || options.preconditioner || asks_for_multigrid(options))
    return common + 2 * options.basis_size;
  return options.solver == Solver::bicgstab_l ? common + 2 * options.degree : common;
}

}  // namespace

int batch_size(const Lattice& lattice, const FieldShape& shape, const SolveOptions& options) {
  if (shape.columns == 1) return 1;
  // Operators with layers keep more fields between their passes.
  const double fields = work_fields(options) + (shape.layers > 1 ? 4 : 0);
  const double column_bytes = static_cast<double>(volume(lattice.geometry().local_extents())) *
                              components(shape.kind) * shape.layers * sizeof(std::complex<double>);
  const Device& device = lattice.context().device();
  const double devices = device.backend() == Backend::cuda ? cuda_device_count() : 1;
  const double sharers = std::ceil(lattice.context().communicator().size_on_node() / devices);
  const double free_bytes = static_cast<double>(device.free_bytes()) / sharers;
  std::array batches{
      std::ceil(shape.columns / std::max(std::floor(free_bytes / (fields * column_bytes)), 1.0))};
  lattice.context().communicator().maximum(batches);
  return static_cast<int>(std::ceil(shape.columns / batches[0]));
}

void require_range(std::string_view what, int value, int most, int least) {
  if (value < least || value > most)
    throw InputError(fmt::format("{} must be from {} to {}, but is {}", what, least, most, value));
}

void check_tolerance(double tolerance) {
  if (!std::isfinite(tolerance) || tolerance <= 0)
    throw InputError(
        fmt::format("the tolerance must be finite and positive, but is {}", tolerance));
}

void check_options(const SolveOptions& options) {
  check_tolerance(options.tolerance);
  if (options.max_iterations < 0) throw InputError("the iteration limit cannot be negative");
  require_range("the degree of BiCGStab(l)", options.degree, SolveOptions::max_degree);
  require_range("the basis size of GCR", options.basis_size, SolveOptions::max_basis_size);
  if (options.preconditioner && options.deflation != nullptr)
    throw InputError("give either a preconditioner or modes to deflate, not both");
  if (options.multigrid != nullptr && (options.preconditioner || options.deflation != nullptr))
    throw InputError("a multigrid set-up goes with neither a preconditioner nor modes to deflate");
  if (options.multigrid != nullptr)
    require_solver(options, Solver::multigrid, "a multigrid set-up");
  if (options.preconditioner) require_solver(options, Solver::gcr, "a preconditioner");
  if (options.deflation != nullptr) require_solver(options, Solver::cg, "deflation");
}

void check_solve(const SolveOptions& options, const Field& source) {
  check_options(options);
  if (source.shape().kind == FieldKind::colour_matrix)
    throw InputError("a source must be a fermion field");
  for (const double size : largest_entry(source)) {
    if (size == 0 || std::isinf(size) || (size < largest_source && size > 1 / largest_source))
      continue;
    throw InputError(
        fmt::format("a source's largest entry is {:g}; rescale it to between {:g} and {:g}", size,
                    1 / largest_source, largest_source));
  }
}

void add_columns(SolveReport& total, const SolveReport& batch) {
  add_totals(total, batch);
  total.columns.insert(total.columns.end(), batch.columns.begin(), batch.columns.end());
}

SolveReport solve_in_batches(const System& system, Field& x, const Field& b,
                             std::span<const double> tolerances, const SolveOptions& options,
                             Start start) {
  SolveReport report;
  const int batch = batch_size(b.lattice(), b.shape(), options);
  for (int first = 0; first < b.columns(); first += batch) {
    const int count = std::min(batch, b.columns() - first);
    const System some = system.slice(first, count);
    Field solution = x.slice(first, count);
    const Field source = b.slice(first, count);
    SolveReport part =
        some.solve(solution, source, tolerances.subspan(first, count), options, start);
    resolve_far_slices(some, solution, source, tolerances.subspan(first, count), options, part);
    add_columns(report, part);
  }
  b.context().progress("solve", 1);
  return report;
}

}  // namespace quarkline
