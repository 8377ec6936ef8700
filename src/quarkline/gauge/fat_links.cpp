#include "quarkline/gauge/fat_links.hpp"

#include <fmt/core.h>

#include "quarkline/gauge/fattening_kernels.hpp"
#include "quarkline/gauge/link_kernels.hpp"
#include "quarkline/lattice/border.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline {
namespace {

/// The weights of the link itself, of paths with 3, 5 and 7 links, and of the straight paths.
struct Smearing {
  double c1, c3, c5, c7, lepage, naik;
};

Field fatten(const Field& u, const Smearing& c) {
  Field fat = Field::uninitialised(u.lattice(), u.shape());
  const Field inner = Field::uninitialised(u.lattice(), u.shape().with_columns(3));
  const Field middle = Field::uninitialised(u.lattice(), inner.shape());
  for (int mu = 0; mu < dimensions; ++mu) {
    launch(inner, InnerStaples{{}, u.view(), inner.view(), mu, c.c5, c.c7});
    launch(middle, MiddleStaples{{}, u.view(), inner.view(), middle.view(), mu, c.c3});
    launch(fat.slice(mu),
           OuterStaples{{}, u.view(), middle.view(), fat.view(), mu, c.c1, c.lepage});
  }
  return fat;
}

ImprovedLinks improve(const Border& border, const Field& u, const Smearing& c) {
  GaugeField fat(border.crop(fatten(u, c)));
  const Field naik = Field::uninitialised(u.lattice(), u.shape());
  launch(naik, NaikLinks{{}, u.view(), naik.view(), c.naik});
  return {std::move(fat), GaugeField(border.crop(naik)), c.naik};
}

}  // namespace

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
  constexpr Smearing fat7{.c1 = 1.0 / 8, .c3 = 1.0 / 16, .c5 = 1.0 / 64, .c7 = 1.0 / 384};
  Smearing second = fat7;
  second.c1 = 1 + naik_epsilon / 8;
  second.lepage = -1.0 / 8;
  second.naik = -(1 + naik_epsilon) / 24;

  Border border(links.lattice());
  GaugeField w(fatten(border.extend(links), fat7));
  project_to_u3(w);
  border.refresh(w);
  return improve(border, w, second);
}

void project_to_u3(GaugeField& links) { launch(links, ProjectToU3{.links = links.view()}); }

}  // namespace quarkline
