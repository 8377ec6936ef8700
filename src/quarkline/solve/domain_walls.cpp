#include "quarkline/solve/domain_walls.hpp"

#include <algorithm>

#include "quarkline/dirac/layered_fields.hpp"
#include "quarkline/solve/batches.hpp"
#include "quarkline/solve/stopwatch.hpp"

namespace quarkline {

DomainWallSolution solve_domain_walls(const Dirac& dirac, const Field& source,
                                      const SolveOptions& options, Caller caller) {
  if (!dirac.has_fifth_dimension())
    throw InputError(located("this needs a domain-wall operator", caller));
  const FieldShape shape = dirac.shape(Precision::f64, source.columns());
  require_shape(source, dirac.lattice(), shape.with_layers(1), caller);

  const Stopwatch stopwatch;
  DomainWallSolution result{Field(source.lattice(), source.shape()),
                            Field(source.lattice(), source.shape())};
  const int batch = batch_size(source.lattice(), shape, options);
  for (int first = 0; first < source.columns(); first += batch) {
    const int count = std::min(batch, source.columns() - first);
    const auto [psi, report] =
        solve(dirac, layered_source(dirac, source.slice(first, count)), options, caller);
    Field quark = result.quark.slice(first, count);
    Field midpoint = result.midpoint.slice(first, count);
    assign(quark, physical_quark(psi));
    assign(midpoint, midpoint_quark(psi));
    add_columns(result.report, report);
  }
  result.report.seconds = stopwatch.seconds();
  return result;
}

}  // namespace quarkline
