#include "quarkline/lattice/lattice.hpp"

#include "quarkline/lattice/layout.hpp"

namespace quarkline {

Lattice::Lattice(const Context& context, const Coordinates& extents)
    : Lattice(context,
              Geometry(extents, context.communicator().rank(), context.communicator().size(),
                       context.options().ranks, context.options().partition)) {}

Lattice::Lattice(const Context& context, const Geometry& geometry)
    : context_(context),
      geometry_(geometry),
      layout_(std::make_shared<Layout>(context.queue(), geometry)) {}

}  // namespace quarkline
