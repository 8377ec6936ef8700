#include "quarkline/dirac/clover_term.hpp"

#include <algorithm>
#include <utility>

#include "quarkline/dirac/clover_kernels.hpp"
#include "quarkline/gauge/observables.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline {
namespace {

constexpr int chiralities = 2;
constexpr double worst_condition = 1e4;

/// Allocates for entries up to `largest`, and says how the kernel is to fill it.
BuildClover::Output prepare(PackedClover& clover, const Lattice& lattice, double largest) {
  clover.unit = largest / fixed_point_one;
  BuildClover::Output output{.scale = reciprocal_or_zero(largest)};
  for (const Precision precision : all_precisions) {
    with_storage(precision, [&]<class S>(S) {
      clover.packed(precision) = PackedField(lattice, CloverView::site_words<S>);
    });
    output.by_precision.at(std::to_underlying(precision)) = clover.view(precision);
  }
  return output;
}

}  // namespace

CloverTerm::CloverTerm(const GaugeField& links, const CloverCoefficients& coefficients) {
  const CloverCoefficients& c = coefficients;
  const Field strength = field_strength(links);
  const Range all_blocks(links.lattice(), Sites::all, chiralities);
  BuildClover build{.strength = strength.view(),
                    .diagonal = c.diagonal,
                    .csw_space = c.csw_space,
                    .csw_time = c.csw_time,
                    .open_time = c.open_time,
                    .boundary_shift = c.cf - 1,
                    .inverts_square = c.square_shift.has_value(),
                    .square_shift = c.square_shift.value_or(0)};
  const std::vector<double> sizes = reduce(all_blocks, build);
  const auto size = [&](int i) { return std::max(sizes[i], sizes[i + BuildClover::results]); };

  build.outputs[0] = prepare(matrix, links.lattice(), size(0));
  const double inverted = c.square_shift ? size(0) * size(0) + std::abs(*c.square_shift) : size(0);
  if (inverted * std::max(size(1), size(2)) < worst_condition) {
    inverse = PackedClover{};
    inverse_spread = std::sqrt(size(3));
    build.outputs[1] = prepare(*inverse, links.lattice(), size(1));
  }
  launch(all_blocks, build);
}

}  // namespace quarkline
