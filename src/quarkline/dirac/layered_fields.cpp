#include "quarkline/dirac/layered_fields.hpp"

#include "quarkline/dirac/layer_terms.hpp"
#include "quarkline/dirac/stencil.hpp"

namespace quarkline {
namespace {

Field in_each_flavour(const Field& source) {
  const int count = source.columns();
  Field doublets(source.lattice(), source.shape().with_columns(2 * count).with_layers(2));
  for (int column = 0; column < doublets.columns(); ++column) {
    Field flavour = doublets.slice(column).flat().slice(column / count);
    assign(flavour, source.slice(column % count));
  }
  return doublets;
}

Field joined_halves(const Field& solution, int positive_from, int negative_from,
                    const Caller& caller) {
  if (solution.shape().kind != FieldKind::spinor || solution.layers() % 2 != 0) {
    throw InputError(located(
        "this needs spinors with an even fifth dimension, not " + solution.description(), caller));
  }
  Field quark = Field::uninitialised(solution.lattice(), solution.shape().with_layers(1));
  LayerMixer(solution.context(), chiral_halves(solution.layers(), positive_from, negative_from))
      .apply(quark, solution);
  return quark;
}

}  // namespace

Field layered_source(const Dirac& dirac, const Field& source, Caller caller) {
  if (dirac.traits().layers == 1)
    throw InputError(located("only domain walls and doublets have layers", caller));
  const FieldShape shape = dirac.shape(source.precision(), source.columns());
  require_shape(source, dirac.lattice(), shape.with_layers(1), caller);
  const std::optional<FifthDimension>& walls = dirac.stencil().action().walls;
  if (!walls) return in_each_flavour(source);

  Field result = Field::uninitialised(dirac.lattice(), shape);
  for (const Sites parity : {Sites::even, Sites::odd}) {
    Field before = Field::uninitialised(dirac.lattice(), shape.with(opposite(parity)));
    Field half = result.on(parity);
    walls->source_before_hop.apply(before, source.on(opposite(parity)));
    dirac.hop(half, before);
  }
  walls->source_at_site.apply(result, source, Dagger::no, {.x = &result});
  return result;
}

Field physical_quark(const Field& solution, Caller caller) {
  return joined_halves(solution, solution.layers() - 1, 0, caller);
}

Field midpoint_quark(const Field& solution, Caller caller) {
  return joined_halves(solution, solution.layers() / 2 - 1, solution.layers() / 2, caller);
}

}  // namespace quarkline
