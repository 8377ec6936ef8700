#include "quarkline/dirac/layer_mixer.hpp"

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

LayerMixer::LayerMixer(const Context& context, const LayerMatrix& matrix) : rows_(matrix.rows()) {
  const auto tables = [&](const LayerMatrix& m) {
    return Tables{table_of<double>(context, m), table_of<float>(context, m)};
  };
  tables_ = {tables(matrix), tables(matrix.adjoint())};
  for (const Chirality chi : both_chiralities)
    for (int r = 0; r < matrix.rows(); ++r)
      for (int s = 0; s < matrix.columns(); ++s) is_complex_ |= matrix(chi, r, s).imag() != 0;
}

void LayerMixer::apply(Field& out, const Field& in, Dagger dagger, const MixTerms& terms,
                       Overlap overlap) const {
  const Precision precision = in.precision();
  const Tables& tables = tables_.at(static_cast<std::size_t>(dagger));
  MixLayers mix{.precision = precision,
                .entries = (precision == Precision::f64 ? tables.wide : tables.narrow).data(),
                .is_complex = is_complex_,
                .rows = out.layers(),
                .padded_rows = padded(out.layers()),
                .inputs = in.layers(),
                .clover_unit = unit_or_one(terms.clover),
                .scale = terms.scale,
                .out = out.view(),
                .in = in.view()};
  if (terms.clover != nullptr) mix.clover = terms.clover->view(precision);
  if (terms.x != nullptr) mix.x = terms.x->view();
  if (overlap.with != nullptr) mix.with = overlap.with->view();
  mix.out.streaming = mix.out.column_bytes * out.columns() > out.context().device().cache_bytes();
  Range range(out.lattice(), out.sites(), out.columns(), mix.padded_rows);
  range.list = terms.order;
  launch(range, mix, overlap.result);
}

}  // namespace quarkline
