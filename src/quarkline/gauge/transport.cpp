#include "quarkline/gauge/transport.hpp"

#include "quarkline/gauge/loop_kernels.hpp"
#include "quarkline/lattice/border.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline {

GaugeField links_behind(const GaugeField& links, int distance) {
  Border border(links.lattice());
  Field shifted = border.extend(links);
  for (int step = 0; step < distance; ++step) {
    if (step > 0 && step % Border::width == 0) border.refresh(shifted);
    Field next = Field::uninitialised(border.grown(), links.shape());
    launch(next, LinkBehind{.links = shifted.view(), .behind = next.view()});
    shifted = std::move(next);
  }
  return GaugeField(border.crop(shifted));
}

}  // namespace quarkline
