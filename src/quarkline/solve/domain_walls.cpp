#include "quarkline/solve/domain_walls.hpp"

#include "quarkline/dirac/layered_fields.hpp"
#include "quarkline/solve/batches.hpp"
#include "quarkline/solve/stopwatch.hpp"

namespace quarkline {

DomainWallSolution solve_domain_walls(const Dirac& dirac, const Field& source,
                                      const SolveOptions& options, Caller caller) {
  if (!dirac.has_fifth_dimension())
    throw InputError(located("this needs a domain-wall operator", caller));
  const FieldShape shape = dirac.shape(Precision::f64, source.columns());
  require_shape(source, dirac.lattice(), shape.with_layers(1).with(source.sites()), caller);
  check_options(options);

  const Stopwatch stopwatch;
  const Field b = on_all_sites(source);
  DomainWallSolution result{Field(b.lattice(), b.shape()), Field(b.lattice(), b.shape())};
  result.report = in_batches(b.lattice(), shape, options, [&](int first, int count) {
    const Solution psi =
        solve(dirac, layered_source(dirac, b.slice(first, count)), options, caller);
    Field quark = result.quark.slice(first, count);
    Field midpoint = result.midpoint.slice(first, count);
    assign(quark, physical_quark(psi.field));
    assign(midpoint, midpoint_quark(psi.field));
    return psi.report;
  });
  result.report.seconds = stopwatch.seconds();
  return result;
}

}  // namespace quarkline
