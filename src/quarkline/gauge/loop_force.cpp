#include "quarkline/gauge/loop_force.hpp"

#include "quarkline/gauge/loop_force_kernels.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline {

Field loop_force(const Field& links, const LoopWeights& weights, const Directions& directions) {
  const auto room = [&] { return Field::uninitialised(links.lattice(), links.shape()); };
  Field force = room();
  LoopForce kernel{.links = {links.view()},
                   .force = force.view(),
                   .plaquette = weights.plaquette,
                   .rectangle = weights.rectangle,
                   .parallelogram = weights.parallelogram,
                   .directions = directions};
  if (weights.rectangle == 0) {
    launch(force, kernel);
    return force;
  }
  const Field doubled = room();
  const Field wide = room();
  kernel.doubled = {doubled.view()};
  kernel.wide = {wide.view()};
  launch(doubled, DoubleLinks{{}, kernel.links, doubled.view()});
  launch(wide, WideStaples{{}, kernel.links, kernel.doubled, wide.view(), directions});
  launch(force, kernel);
  return force;
}

}  // namespace quarkline
