#include "quarkline/dirac/layer_mixer.hpp"

#include <utility>

#include "quarkline/dirac/layer_kernel.hpp"
#include "quarkline/dirac/site_factor.hpp"
#include "quarkline/lattice/device_table.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline {
namespace {

int padded(int rows) {
  return (rows + MixLayers::widest_tile - 1) / MixLayers::widest_tile * MixLayers::widest_tile;
}

template <class Real>
Buffer table_of(const Context& context, const LayerMatrix& matrix) {
  const std::size_t stride = padded(matrix.rows());
  std::vector<LayerEntry<Real>> entries(stride * matrix.columns());
  for (int s = 0; s < matrix.columns(); ++s) {
    for (int r = 0; r < matrix.rows(); ++r) {
      const std::complex<Real> upper(matrix(Chirality::positive, r, s));
      const std::complex<Real> lower(matrix(Chirality::negative, r, s));
      entries[s * stride + r] = {{upper.real(), upper.imag()}, {lower.real(), lower.imag()}};
    }
  }
  return device_table(context, entries);
}

}  // namespace

LayerMixer::LayerMixer(const Context& context, const LayerMatrix& matrix)
    : rows_(matrix.rows()), columns_(matrix.columns()) {
  const auto tables = [&](const LayerMatrix& m) {
    return Tables{table_of<double>(context, m), table_of<float>(context, m)};
  };
  tables_ = {tables(matrix), tables(matrix.adjoint())};
  for (const Chirality chi : both_chiralities)
    for (int r = 0; r < matrix.rows(); ++r)
      for (int s = 0; s < matrix.columns(); ++s) is_complex_ |= matrix(chi, r, s).imag() != 0;
}

LayerProduct LayerMixer::product(Precision precision, Dagger dagger,
                                 const PackedClover* clover) const {
  const Tables& tables = tables_.at(std::to_underlying(dagger));
  const bool transposed = dagger == Dagger::yes;
  return {.entries = (precision == Precision::f64 ? tables.wide : tables.narrow).data(),
          .is_complex = is_complex_,
          .padded_rows = padded(transposed ? columns_ : rows_),
          .inputs = transposed ? rows_ : columns_,
          .clover = clover != nullptr ? clover->view(precision) : CloverView{},
          .clover_unit = unit_or_one(clover)};
}

void LayerMixer::apply(Field& out, const Field& in, Dagger dagger, const MixTerms& terms,
                       Overlap overlap) const {
  MixLayers mix{.precision = in.precision(),
                .product = product(in.precision(), dagger, terms.clover),
                .rows = out.layers(),
                .scale = terms.scale,
                .out = out.view(),
                .in = in.view()};
  if (terms.x != nullptr) mix.x = terms.x->view();
  if (overlap.with != nullptr) mix.with = overlap.with->view();
  mix.out.streaming = mix.out.column_bytes * out.columns() > out.context().device().cache_bytes();
  Range range(out.lattice(), out.sites(), out.columns(), mix.product.padded_rows);
  range.list = terms.order;
  launch(range, mix, overlap.result);
}

}  // namespace quarkline
