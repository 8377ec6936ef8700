#include "quarkline/solve/checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "quarkline/solve/multigrid/on_demand.hpp"

namespace quarkline {
namespace {

/// Squares of numbers outside this range leave no room in a double.
constexpr double largest_source = 1e100;

/// An option that only one solver takes.
struct Need {
  std::string_view option;
  Solver solver;
};

std::vector<Need> needs_of(const SolveOptions& options) {
  std::vector<Need> needs;
  if (options.multigrid != nullptr) needs.push_back({"a multigrid set-up", Solver::multigrid});
  if (options.preconditioner) needs.push_back({"a preconditioner", Solver::gcr});
  if (options.deflation != nullptr) needs.push_back({"deflation", Solver::cg});
  if (options.degree) needs.push_back({"a degree", Solver::bicgstab_l});
  if (options.basis_size && !asks_for_multigrid(options))
    needs.push_back({"a basis size", Solver::gcr});
  return needs;
}

}  // namespace

void check_tolerance(double tolerance) {
  if (!(tolerance > 0) || tolerance >= 1)
    throw InputError(fmt::format("the tolerance must be between 0 and 1, but is {}", tolerance));
}

void check_options(const SolveOptions& options) {
  check_tolerance(options.tolerance);
  if (options.max_iterations < 0) throw InputError("the iteration limit cannot be negative");
  require_range("the degree of BiCGStab(l)", options.degree.value_or(1), 1,
                SolveOptions::max_degree);
  require_range("the basis size of GCR", options.basis_size.value_or(1), 1,
                SolveOptions::max_basis_size);
  const std::vector<Need> needs = needs_of(options);
  for (const auto& [option, solver] : needs) {
    if (options.solver != Solver::automatic && options.solver != solver) {
      throw InputError(fmt::format("{} needs the {} solver, not {}", option, name(solver),
                                   name(options.solver)));
    }
    if (solver != needs[0].solver)
      throw InputError(fmt::format("give either {} or {}, not both", needs[0].option, option));
  }
}

Solver chosen_solver(const SolveOptions& options) {
  const std::vector<Need> needs = needs_of(options);
  return options.solver != Solver::automatic || needs.empty() ? options.solver : needs[0].solver;
}

std::vector<double> checked_norms(const Field& source) {
  if (source.shape().kind == FieldKind::colour_matrix)
    throw InputError("a source must be a fermion field");
  std::vector<double> sizes = norms(source);
  // No field has 1e20 numbers, so these norms vouch for its largest entry.
  const auto is_safe = [](double norm) {
    return norm < largest_source && norm > 1e10 / largest_source;
  };
  if (std::ranges::all_of(sizes, is_safe)) return sizes;
  for (const double size : largest_entry(source)) {
    if (size == 0 || std::isinf(size) || (size < largest_source && size > 1 / largest_source))
      continue;
    throw InputError(
        fmt::format("a source's largest entry is {:g}; rescale it to between {:g} and {:g}", size,
                    1 / largest_source, largest_source));
  }
  return sizes;
}

Field on_all_sites(const Field& source) {
  if (source.sites() == Sites::all) return source.on(Sites::all);
  Field whole(source.lattice(), source.shape().with(Sites::all));
  Field half = whole.on(source.sites());
  assign(half, source);
  return whole;
}

}  // namespace quarkline
