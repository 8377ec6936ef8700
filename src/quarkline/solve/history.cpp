#include "quarkline/solve/history.hpp"

#include <fmt/core.h>

#include "quarkline/lattice/block_blas.hpp"
#include "quarkline/solve/dense.hpp"
#include "quarkline/solve/orthonormalise.hpp"

namespace quarkline {

SolutionHistory::SolutionHistory(int depth) : depth_(depth) {
  if (depth < 0) throw InputError(fmt::format("a history cannot have a depth of {}", depth));
}

void SolutionHistory::remember(const Field& solution, Caller caller) {
  Field unit = solution.to(Precision::f64);
  if (!solutions_.empty()) require_alike(unit, solutions_.front(), caller);
  std::vector<std::complex<double>> scales;
  for (const double norm : norms(unit)) scales.emplace_back(std::isnormal(norm) ? 1 / norm : 0);
  axpby(scales, unit, std::vector<std::complex<double>>(scales.size()), unit);
  solutions_.push_front(std::move(unit));
  if (size() > depth_) solutions_.pop_back();
}

Field SolutionHistory::guess(const LinearOperator& op, const Field& source, Caller caller) const {
  require_shape(source, op.lattice(), op.shape(Precision::f64, source.columns()), caller);
  Field x(source.lattice(), source.shape());
  if (solutions_.empty()) return x;
  require_alike(source, solutions_.front(), caller);

  Field basis = Field::uninitialised(x.lattice(), x.shape().with_columns(size()));
  for (int c = 0; c < x.columns(); ++c) {
    for (int i = 0; i < size(); ++i) {
      Field vector = basis.slice(i);
      assign(vector, solutions_[i].slice(c));
    }
    // Successive solutions are nearly parallel, and the guess lies in their differences.
    orthonormalise(basis, size());
    const Field images = op(basis);
    const Field& tests = op.traits().positive ? basis : images;
    Field column = x.slice(c);
    add_combinations(
        column, basis,
        solve_hermitian(inner_products(tests, images), inner_products(tests, source.slice(c))));
  }
  return x;
}

}  // namespace quarkline
