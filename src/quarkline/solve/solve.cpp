#include "quarkline/solve/solve.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "quarkline/solve/far_slices.hpp"

namespace quarkline {
namespace {

/// Squares of numbers outside this range leave no room in a double.
constexpr double largest_source = 1e100;

void check(const SolveOptions& options, const Field& source) {
  if (!std::isfinite(options.tolerance) || options.tolerance <= 0) {
    throw InputError(
        fmt::format("the tolerance must be finite and positive, but is {}", options.tolerance));
  }
  if (options.max_iterations < 0) throw InputError("the iteration limit cannot be negative");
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

/// As many columns as fit in the free memory of every rank, in equal batches.
int batch_size(const Field& source) {
  constexpr double work_fields = 13;  // Per column, in double precision and on a second try.
  const double column_bytes =
      static_cast<double>(volume(source.lattice().geometry().local_extents())) *
      components(source.shape().kind) * sizeof(std::complex<double>);
  const Device& device = source.context().device();
  const double devices = device.backend() == Backend::cuda ? cuda_device_count() : 1;
  const double sharers = std::ceil(source.context().communicator().size_on_node() / devices);
  const double free_bytes = static_cast<double>(device.free_bytes()) / sharers;
  std::array batches{std::ceil(
      source.columns() / std::max(std::floor(free_bytes / (work_fields * column_bytes)), 1.0))};
  source.context().communicator().maximum(batches);
  return static_cast<int>(std::ceil(source.columns() / batches[0]));
}

Solution solve_system(const System& system, const Field& source, const SolveOptions& options) {
  const auto start = std::chrono::steady_clock::now();
  check(options, source);
  Solution solution{Field(source.lattice(), source.shape())};
  const int batch = source.columns() == 1 ? 1 : batch_size(source);
  for (int first = 0; first < source.columns(); first += batch) {
    const int count = std::min(batch, source.columns() - first);
    Field x = solution.field.slice(first, count);
    const Field b = source.slice(first, count);
    SolveReport part = system.solve(x, b, options);
    resolve_far_slices(system, x, b, options, part);
    add_totals(solution.report, part);
    solution.report.columns.insert(solution.report.columns.end(), part.columns.begin(),
                                   part.columns.end());
  }
  source.context().progress("solve", 1);
  solution.report.seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return solution;
}

}  // namespace

Solution solve(const Dirac& dirac, const Field& source, const SolveOptions& options,
               Caller caller) {
  const FieldShape shape = dirac.shape(Precision::f64, source.columns());
  require_shape(source, dirac.lattice(), shape.with(source.sites()), caller);
  if (source.sites() == Sites::all) return solve_system(System(dirac), source, options);
  const Field whole(source.lattice(), shape);
  Field half = whole.on(source.sites());
  assign(half, source);
  return solve_system(System(dirac), whole, options);
}

Solution solve(const LinearOperator& op, const Field& source, const SolveOptions& options,
               Caller caller) {
  require_shape(source, op.lattice(), op.shape(Precision::f64, source.columns()), caller);
  return solve_system(System(op), source, options);
}

}  // namespace quarkline
