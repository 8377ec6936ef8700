#include "quarkline/gauge/descent.hpp"

#include "quarkline/gauge/descent_kernels.hpp"
#include "quarkline/gauge/loop_force.hpp"
#include "quarkline/lattice/blas.hpp"
#include "quarkline/lattice/launch.hpp"
#include "quarkline/lattice/layout.hpp"

namespace quarkline {
namespace {

Field improved_force(Border& border, const Field& links, const Force& force) {
  Field z = loop_force(links, {1 - 8 * force.rectangle, force.rectangle}, force.directions);
  if (!force.zeuthen) return z;
  border.refresh(z);
  Field corrected = Field::uninitialised(links.lattice(), links.shape());
  launch(corrected, ZeuthenForce{{}, {links.view()}, z.view(), corrected.view()});
  return corrected;
}

}  // namespace

GeneratorField::GeneratorField(const Lattice& lattice)
    : parity_bytes_(lattice.layout().parity_bytes(sizeof(Generator<double>))),
      storage_(lattice.context().queue(), 2 * parity_bytes_ * dimensions) {}

FieldView GeneratorField::view() const {
  return {storage_.data(), parity_bytes_, 2 * parity_bytes_};
}

Field descend(Border& border, const Field& links, const Force& force, const Exponent& exponent) {
  // The force of the plaquettes alone is computed on the way. Any other waits in `moved`.
  const bool stored = force.rectangle != 0 || force.zeuthen;
  Field moved = stored ? improved_force(border, links, force)
                       : Field::uninitialised(links.lattice(), links.shape());
  if (stored) {
    launch(moved, MoveLinks<true>{{}, {links.view()}, moved.view(), exponent, force.directions});
  } else {
    launch(moved, MoveLinks<false>{{}, {links.view()}, moved.view(), exponent, force.directions});
  }
  for (int mu = 0; mu < dimensions; ++mu) {
    Field column = moved.slice(mu);
    if (!force.directions[mu]) assign(column, links.slice(mu));
  }
  border.refresh(moved);
  return moved;
}

}  // namespace quarkline
