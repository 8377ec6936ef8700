#include "quarkline/check/bench_schur.hpp"

#include "quarkline/check/timing.hpp"
#include "quarkline/check/verify_comparison.hpp"
#include "quarkline/lattice/noise.hpp"

namespace quarkline {
namespace {

LinearOperator iterated_form(const Dirac& dirac) {
  return dirac.has_fifth_dimension() ? dirac.balanced_schur() : dirac.schur();
}

double seconds_to_apply(const LinearOperator& op, const Field& in) {
  Field out = op(in);
  return median_seconds(in.context(), [&] { op.apply(out, in); });
}

}  // namespace

BenchResult time_schur(const BenchCase& c, const Dirac& dirac, const Dirac& exact,
                       const std::optional<Dirac>& untwisted) {
  const LinearOperator op = iterated_form(dirac);
  const Field in = gaussian_noise(op.lattice(), op.shape(c.precision), 1);
  if (!is_within_tolerance(op(in), iterated_form(exact)(in.to(Precision::f64)))) return {};

  constexpr double two_hops = 2 * 1320;
  const double sites = static_cast<double>(volume(op.lattice().extents())) / 2;
  BenchResult result{.seconds = seconds_to_apply(op, in),
                     .flops = two_hops * sites * in.layers(),
                     .correct = true};
  if (untwisted) result.value = result.seconds / seconds_to_apply(untwisted->schur(), in.flat());
  if (dirac.has_fifth_dimension()) {
    // Two hops and two passes over the fifth dimension each read and write, and `in` is added.
    const double spinors = 9.0 * in.layers() * 24 * bytes_per_real(c.precision);
    result.bytes = sites * (spinors + 2.0 * dirac.link_bytes(c.precision));
  }
  return result;
}

}  // namespace quarkline
