#include "quarkline/gauge/fat_links.hpp"

#include <fmt/core.h>

#include "quarkline/gauge/fattening.hpp"
#include "quarkline/gauge/link_kernels.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline {

ImprovedLinks asqtad_links(const GaugeField& links, double u0) {
  if (!std::isfinite(u0) || u0 <= 0) {
    throw InputError(fmt::format("u0 must be finite and positive, but is {}", u0));
  }
  const double u2 = u0 * u0;
  Border border(links.lattice());
  return improve(border, border.extend(links),
                 {.c1 = 5.0 / 8,
                  .c3 = 1 / (16 * u2),
                  .c5 = 1 / (64 * u2 * u2),
                  .c7 = 1 / (384 * u2 * u2 * u2),
                  .lepage = -1 / (16 * u2 * u2),
                  .naik = -1 / (24 * u2)});
}

ImprovedLinks hisq_links(const GaugeField& links, double naik_epsilon) {
  if (!std::isfinite(naik_epsilon)) throw InputError("the Naik epsilon is not finite");
  Border border(links.lattice());
  GaugeField w(fatten(border, border.extend(links), fat7));
  project_to_u3(w);
  border.refresh(w);
  return improve(border, w, hisq_second_level(naik_epsilon));
}

void project_to_u3(GaugeField& links) { launch(links, ProjectToU3{.links = links.view()}); }

}  // namespace quarkline
