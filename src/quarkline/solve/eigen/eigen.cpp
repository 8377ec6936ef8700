#include "quarkline/solve/eigen/eigen.hpp"

#include "quarkline/solve/eigen/search.hpp"
#include "quarkline/solve/eigen/window.hpp"

namespace quarkline {
namespace {

/// Returns false if the window holds too few eigenvalues.
bool search_window(EigenSearch& search, const Window& window, Precision precision) {
  const OrderedOperator filter{
      chebyshev(search.counted().op, window.damped(), window.degree(), precision), true,
      [](std::complex<double> value) { return -value.real(); }};
  // Within the damped interval, |lambda' - lambda| < top and |T(lambda') - T(lambda)| > T - 1.
  return search.run(filter, [&](std::complex<double> value) {
    return value.real() > 1.01 ? window.top / (value.real() - 1) : HUGE_VAL;
  });
}

double sort_key(Wanted wanted, std::complex<double> value) {
  if (wanted == Wanted::smallest_real) return value.real();
  return wanted == Wanted::smallest_modulus ? std::abs(value) : -std::abs(value);
}

}  // namespace

Eigenpairs lanczos(const LinearOperator& op, const EigenOptions& options) {
  if (!op.traits().positive) {
    throw InputError(
        "Lanczos needs a positive operator, such as normal(dirac); Arnoldi takes any other");
  }
  EigenSearch search({op, true, [](std::complex<double> value) { return value.real(); }}, options);
  Window window{.edge = HUGE_VAL};
  if (!search.is_dense()) {
    // Eigenvalues near the edge gain little, so the window holds some more than are wanted.
    window = find_window(search.counted().op, search.noise(), search.dimension(),
                         1.2 * options.count + 2 * options.block_size);
  }
  while (window.narrow() && !search_window(search, window, options.precision)) window.widen();
  if (!window.narrow()) search.run();

  ComplexEigenpairs found = search.result();
  Eigenpairs pairs{{}, std::move(found.vectors), std::move(found.residuals), found.report};
  for (const std::complex<double> value : found.values) pairs.values.push_back(value.real());
  if (window.narrow()) {
    pairs.report.degree = window.degree();
    pairs.report.window = window.damped().lower;
  }
  return pairs;
}

ComplexEigenpairs arnoldi(const LinearOperator& op, const EigenOptions& options, Wanted wanted) {
  EigenSearch search({op, false, std::bind_front(sort_key, wanted)}, options);
  search.run();
  return search.result();
}

}  // namespace quarkline
